#include "forecast/words.h"

#include <cmath>

#include "text/prose.h"

namespace cw::forecast {

using sched::Cause;

std::string time_text(double seconds) {
  const double step = seconds >= 86400 ? 3600 : (seconds >= 3600 ? 60 : 1);
  return to_string(Duration{std::llround(std::round(seconds / step) * step)});
}

std::string time_text(sched::Seconds seconds) { return time_text(static_cast<double>(seconds)); }

std::string share_text(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

std::string figure_text(Unit unit, double figure) {
  if (unit == Unit::seconds) return time_text(figure);
  if (unit == Unit::fraction) return fmt::format("{:.1f}%", 100 * figure);
  return figure < 1000 ? fmt::format("{:.1f}", figure) : text::grouped(std::llround(figure));
}

std::string extent_text(const Measure& measure, const Versions& versions) {
  const auto [least, most] = extent_of(measure, versions);
  return figure_text(measure.unit, least) + " to " + figure_text(measure.unit, most);
}

std::string remark_text(const sched::Remark& remark) {
  if (remark.count == 0) return remark.why;
  const bool is_note = remark.kind == sched::Remark::Kind::note;
  return fmt::format("{}{}: {} (first at line {})", text::count(remark.count, "row"),
                     is_note ? "" : fmt::format(" {}", name_of(remark.kind)), remark.why,
                     text::grouped(remark.first_line));
}

std::string policy_text(const Side& side) {
  if (side.cluster == nullptr)
    return "EASY backfill on " + text::count(side.schedule.cluster.cpus, "processor");
  return fmt::format("Slurm {} as {} sets it up", to_string(side.cluster->slurm.version),
                     side.name);
}

std::vector<std::string> loss_sentences(const sched::Workload& workload, const Side& side) {
  constexpr std::size_t most = 10;
  const auto& losses = side.summary().losses;
  auto others = side.summary().lost;
  std::vector<std::string> sentences;
  for (const auto& loss : std::span(losses).first(std::min(most, losses.size()))) {
    std::vector<std::string> ids;
    ids.reserve(loss.first.size());
    for (const int job : loss.first) ids.push_back(workload.jobs[job].id);
    sentences.push_back(fmt::format("{} ({}{}): {}", text::count(loss.jobs, "job"),
                                    loss.jobs > std::ssize(ids) ? "such as " : "",
                                    text::series(ids), loss.reason));
    others -= loss.jobs;
  }
  if (others > 0) sentences.push_back(text::count(others, "job") + " for other reasons");
  return sentences;
}

Narrator::Narrator(const sched::Workload& workload, const sched::Schedule& schedule)
    : workload_(workload), schedule_(schedule), fates_(fates_of(workload, schedule)) {}

const std::string& Narrator::user(int job) const {
  return schedule_.owners[schedule_.owner_of[job]].user;
}

std::string Narrator::size(const sched::Run& run) {
  return text::count(run.cpus, "CPU") +
         (run.gpus > 0 ? " and " + text::count(run.gpus, "GPU") : "");
}

std::string Narrator::job(int job) const {
  const auto& fate = fates_[job];
  return fmt::format("job {} ({}{}{})", id(job),
                     fate.started() ? size(schedule_.runs[fate.first_run]) : "never ran",
                     user(job).empty() ? "" : ", ", user(job));
}

std::string Narrator::cause(Cause cause, int subject) const {
  if (cause == Cause::held) return "held by a limit: " + schedule_.reasons[subject];
  if (cause == Cause::first) return "first in the queue, waiting for resources";
  return cause == Cause::behind ? "behind " + job(subject)
                                : "waiting for the scheduler's next pass";
}

std::string Narrator::main_cause(const sched::WaitStory& story) const {
  const auto chief = std::ranges::max({Cause::held, Cause::first, Cause::behind, Cause::cycle}, {},
                                      [&](Cause each) { return story.total(each); });
  const auto share =
      share_text(static_cast<double>(story.total(chief)) / static_cast<double>(story.total()));
  const auto& longest = *std::ranges::find(story.delays, chief, &sched::Delay::cause);
  const auto several = std::ranges::count(story.delays, chief, &sched::Delay::cause);
  if (chief == Cause::behind && several > 1) {
    return fmt::format("{} behind {}, longest {}", share, text::count(several, "job"),
                       job(longest.subject));
  }
  if (chief == Cause::first && !story.rivals.holders.empty()) {
    return fmt::format("{} first in the queue, while {} ran", share,
                       job(schedule_.runs[story.rivals.holders.front().run].job));
  }
  return fmt::format("{} {}", share, cause(chief, longest.subject));
}

}  // namespace cw::forecast
