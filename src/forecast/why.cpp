#include "forecast/sections.h"
#include "forecast/words.h"
#include "report/chart.h"
#include "text/prose.h"

namespace cw::forecast {
namespace {

using sched::Cause;
using sched::Run;
using sched::Seconds;

/// Tells one job's story.
class Teller {
 public:
  Teller(const sched::Workload& workload, const Side& side)
      : schedule_(side.schedule),
        story_(*side.why),
        job_(workload.jobs[story_.job]),
        narrator_(workload, schedule_) {}

  void tell(const std::string& prefix, std::vector<Section>& sections) const {
    sections.push_back({prefix + "Why job " + job_.id + " waited", {}, {}, opening()});
    if (story_.runs.empty()) return;
    sections.push_back(timeline());
    if (story_.total() > 0)
      sections.push_back({"", {"In all", "Share", "Cause"}, totals(), rivalry()});
  }

 private:
  [[nodiscard]] const Run& first_run() const { return schedule_.runs[story_.runs.front()]; }

  [[nodiscard]] Words opening() const {
    Words lines;
    if (!story_.runs.empty()) {
      const auto& user = narrator_.user(story_.job);
      lines.push_back(fmt::format(
          "It waited {} for {} in partition {}{}.", time_text(first_run().start - job_.eligible),
          Narrator::size(first_run()), schedule_.partitions[first_run().partition].name,
          user.empty() ? "" : ", for user " + user));
    }
    if (story_.runs.size() > 1)
      lines.push_back(
          fmt::format("It was preempted, and waited {} in all.", time_text(story_.total())));
    if (job_.eligible > job_.submit) {
      lines.push_back(
          fmt::format("It was not eligible for {} after it was submitted, which is no "
                      "part of its wait.",
                      time_text(job_.eligible - job_.submit)));
    }
    if (story_.loss != sched::Schedule::none) {
      lines.push_back(fmt::format("It cannot run{}: {}", story_.runs.empty() ? "" : " again",
                                  schedule_.reasons[story_.loss]));
    }
    if (const auto recorded = recorded_wait(job_))
      lines.push_back(fmt::format("Its recorded wait was {}.", time_text(*recorded)));
    return lines;
  }

  [[nodiscard]] std::string run_text(const Run& run) const {
    constexpr std::array ends{"completes", "reaches its time limit", "is preempted and requeued",
                              "is preempted and cancelled"};
    return fmt::format("{} in {}, and {}", run.backfilled ? "is backfilled" : "starts",
                       schedule_.partitions[run.partition].name,
                       ends.at(static_cast<std::size_t>(run.how)));
  }

  /// The longest spells, and the first runs and the last.
  [[nodiscard]] Section timeline() const {
    constexpr std::size_t most_spells = 10;
    constexpr std::size_t most_runs = 5;
    auto spells = story_.spells;
    std::ranges::stable_sort(spells, std::greater(),
                             [](const auto& spell) { return spell.period.length(); });
    spells.resize(std::min(spells.size(), most_spells));
    auto runs = story_.runs;
    if (runs.size() > most_runs) runs.erase(runs.begin() + most_runs - 1, runs.end() - 1);

    std::vector<std::pair<sched::Period, std::string>> events;
    events.reserve(spells.size() + runs.size());
    for (const auto& spell : spells)
      events.emplace_back(spell.period, narrator_.cause(spell.cause, spell.subject));
    for (const int index : runs) {
      const auto& run = schedule_.runs[index];
      events.emplace_back(sched::Period{run.start, run.end}, run_text(run));
    }
    std::ranges::stable_sort(events, {}, [](const auto& event) { return event.first.from; });

    Section section{"", {"After", "For", "State"}};
    for (const auto& [period, what] : events)
      section.rows.push_back(
          {time_text(period.from - job_.eligible), time_text(period.length()), what});
    Words hidden;
    if (const auto more = std::ssize(story_.spells) - std::ssize(spells); more > 0)
      hidden.push_back(text::count(more, "shorter spell"));
    if (const auto more = std::ssize(story_.runs) - std::ssize(runs); more > 0)
      hidden.push_back(text::count(more, "more run"));
    if (!hidden.empty()) section.paragraphs = {"The JSON has " + text::series(hidden) + '.'};
    return section;
  }

  [[nodiscard]] std::vector<Words> totals() const {
    constexpr std::int64_t most_blockers = 5;
    std::vector<Words> rows;
    const auto add = [&](Seconds length, std::string what) {
      const double share = static_cast<double>(length) / static_cast<double>(story_.total());
      rows.push_back({time_text(length), share_text(share), std::move(what)});
    };
    std::int64_t blockers = 0;
    Seconds behind_others = 0;
    for (const auto& [cause, subject, length] : story_.delays) {
      if (cause == Cause::behind && ++blockers > most_blockers) {
        behind_others += length;
      } else {
        add(length, narrator_.cause(cause, subject));
      }
    }
    if (behind_others > 0)
      add(behind_others, "behind " + text::count(blockers - most_blockers, "other job"));
    return rows;
  }

  [[nodiscard]] Words rivalry() const {
    const auto& rivals = story_.rivals;
    const auto job_of = [&](int run) { return narrator_.job(schedule_.runs[run].job); };
    Words users;
    for (const auto& [name, share] : rivals.users) {
      if (!name.empty()) users.push_back(fmt::format("{} {}", name, share_text(share)));
    }
    Words holders;
    for (const auto& [run, share] : rivals.holders)
      holders.push_back(fmt::format("{} {}", job_of(run), share_text(share)));
    Words largest;
    std::ranges::transform(rivals.largest, std::back_inserter(largest), job_of);

    Words lines;
    if (!holders.empty()) {
      lines.push_back(
          fmt::format("Meanwhile, of the {} time used in its partition and those that "
                      "share nodes with it, the most went to {}.{}",
                      rivals.by_gpus ? "GPU" : "CPU", text::series(holders),
                      users.empty() ? "" : " By user: " + text::series(users) + '.'));
    }
    lines.push_back(rivals.overtakers == 0
                        ? "No later job overtook it."
                        : fmt::format("{} overtook it, {} by backfill. The largest: {}.",
                                      text::count(rivals.overtakers, "later job"),
                                      text::grouped(rivals.backfilled), text::series(largest)));
    return lines;
  }

  const sched::Schedule& schedule_;
  const sched::WaitStory& story_;
  const sched::Job& job_;
  Narrator narrator_;
};

}  // namespace

std::vector<Section> why_sections(const Forecast& forecast) {
  std::vector<Section> sections;
  for (std::size_t i = 0; const auto& side : forecast.sides) {
    const auto prefix = forecast.sides.size() > 1 ? report::letter_of(i++) + ": " : "";
    if (side.why) Teller(forecast.trace.workload, side).tell(prefix, sections);
  }
  return sections;
}

}  // namespace cw::forecast
