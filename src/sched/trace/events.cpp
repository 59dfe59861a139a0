#include <unordered_map>

#include "sched/trace/draft.h"
#include "sched/trace/formats.h"
#include "sched/trace/lines.h"
#include "sched/trace/submit_line.h"
#include "sched/trace/values.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

/// "-dt 49 -e submit_batch_job | -jid 1002 -sim-walltime 1201 --uid=ann -n 4 pseudo.job".
struct Event {
  std::string_view time;
  std::string_view kind;
  std::string_view id;
  std::string_view runtime;
  std::string_view cancelled_in;
  std::string arguments;  ///< Those that are sbatch's own.
};

Event event_in(std::string_view line) {
  Event event;
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    if (word == "-dt") {
      event.time = take_word(line);
    } else if (word == "-e" && event.kind.empty()) {
      event.kind = take_word(line);
    } else if (word == "-jid") {
      event.id = take_word(line);
    } else if (word == "-sim-walltime") {
      event.runtime = take_word(line);
    } else if (word == "-cancel-in") {
      event.cancelled_in = take_word(line);
    } else if (word != "|") {
      event.arguments.append(word).append(" ");
    }
  }
  return event;
}

/// Leaves out a fraction.
std::optional<Seconds> read_seconds(std::string_view text) {
  const auto whole = text::whole_number(take_until(text, '.'));
  if (whole > longest_time || !std::ranges::all_of(text, text::is_digit)) return std::nullopt;
  return whole;
}

/// The simulator's tools number a job by -jid, or else by a name such as jobid_00017.
std::optional<std::int64_t> number_of(const Event& event, std::string_view name) {
  if (!event.id.empty()) return text::whole_number(event.id);
  return take_until(name, '_') == "jobid" ? text::whole_number(name) : std::nullopt;
}

class EventReader {
 public:
  explicit EventReader(Draft& draft) : draft_(&draft) {}

  void read(std::string_view text, std::int64_t line) {
    const auto event = event_in(text);
    if (event.kind.empty()) return draft_->drop_unreadable("the row is no event", line, text);
    if (event.kind != "submit_batch_job") return draft_->drop("the event is no submission", line);
    const auto& said = submit_lines_.read(slurm::Command::sbatch, event.arguments);
    if (!said.strange.empty())
      return draft_->drop_unreadable("a word is no option of sbatch", line, said.strange);
    const auto time = read_seconds(event.time);
    const auto limit = said.time.empty() ? std::optional<Seconds>(0) : read_limit(said.time);
    const auto ask = ask_of(said.options);
    if (!time) return draft_->drop_unreadable("-dt is not a time", line, event.time);
    if (!limit) return draft_->drop_unreadable("--time is not a time", line, said.time);
    if (!ask) return draft_->drop_unreadable("sbatch would refuse the options", line, said.options);

    // Such a job runs until it is stopped.
    const bool endless = event.runtime.empty() || event.runtime.starts_with('-');
    if (endless && *limit <= 0)
      return draft_->drop("the job has neither -sim-walltime nor a time limit", line);
    const auto runtime = endless ? limit : read_seconds(event.runtime);
    if (!runtime)
      return draft_->drop_unreadable("-sim-walltime is not a time", line, event.runtime);
    if (endless) repair("-sim-walltime is absent or -1, so the job runs until its limit", line);
    if (!event.cancelled_in.empty()) repair("-cancel-in is left out", line);

    if (!said.left_out.empty()) repair(fmt::format("--{} is left out", said.left_out), line);

    const auto number = number_of(event, said.name).value_or(++unnumbered_);
    draft_->add({.id = std::to_string(number),
                 .submit = *time,
                 .eligible = *time,
                 .runtime = *runtime,
                 .limit = *limit,
                 .ask = *ask,
                 .owner = draft_->intern(said.user, said.account, said.qos)},
                line);
  }

 private:
  void repair(std::string_view why, std::int64_t line) {
    draft_->remark(Remark::Kind::repaired, why, line);
  }

  std::optional<int> ask_of(const std::string& stated) {
    const auto [place, fresh] = asks_.try_emplace(stated);
    if (!fresh) return place->second;
    const auto options = options_in(stated);
    if (const auto request = request_of(options); request && request->cpus <= most_processors)
      place->second = draft_->intern({arguments_of(options), request->cpus});
    return place->second;
  }

  Draft* draft_;
  SubmitLines submit_lines_;
  std::unordered_map<std::string, std::optional<int>> asks_;
  std::int64_t unnumbered_ = 0;
};

}  // namespace

bool is_event(std::string_view line) {
  return line.starts_with('-') && line.find("submit_batch_job") != std::string_view::npos;
}

Result<Trace> read_events(std::string_view text, const TraceOptions& options) {
  Draft draft("events", options);
  CW_TRY(draft.set_machine(0));
  draft.expect_jobs(std::ranges::count(text, '\n'));
  EventReader reader(draft);
  for (Lines lines(text); !lines.done();) {
    const auto line = trimmed(lines.next());
    if (!line.empty() && !line.starts_with('#')) reader.read(line, lines.number());
  }
  return std::move(draft).finish();
}

}  // namespace cw::sched::trace
