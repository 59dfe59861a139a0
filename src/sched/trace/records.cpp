#include "sched/trace/records.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace cw::sched::trace {
namespace {

auto identity_of(const Record& record) {
  const auto& id = record.parsed_id;
  return std::tie(record.cluster, id.number, id.kind, id.part);
}

/// Slurm gives a number out again after it has wrapped around, or lost its state.
bool is_same_job(const Record& earlier, const Record& later) {
  if (identity_of(earlier) != identity_of(later) || later.id_is_cut || earlier.user != later.user)
    return false;
  const auto state = earlier.state;
  return earlier.submit == later.submit ||
         (state != State::ended && state != State::timed_out && state != State::cancelled);
}

std::string_view why_it_has_no_run(const Record& record) {
  if (record.parsed_id.kind == JobId::Kind::waiting_tasks)
    return "the row stands for tasks of an array that never started";
  switch (record.state) {
    case State::pending:
      return "the job was still waiting";
    case State::running:
      return "the job was still running, and the trace has no Elapsed";
    case State::ended:
    case State::timed_out:
      return "the job's Start or End was not recorded, so its runtime is unknown";
    case State::unstated:
      return "the job never started, or had not ended";
    default:
      return "the job never started";
  }
}

class Merger {
 public:
  Merger(Draft& draft, Seconds origin) : draft_(&draft), origin_(origin) {}

  void add(std::span<const Record> records) {
    const auto first_run = std::ranges::find_if(records, &Record::ran);
    if (first_run == records.end()) {
      for (const auto& each : records) draft_->drop(why_it_has_no_run(each), each.line);
      return;
    }
    const auto& first = records.front();
    Job job{.id = std::string(first.id),
            .submit = first.submit - origin_,
            .eligible = first.eligible - origin_,
            .array = array_of(first)};
    const auto started = std::ranges::find_if(
        records, [](const Record& each) { return each.start != Record::unknown; });
    if (started != records.end()) job.recorded_start = started->start - origin_;

    const Record* last_run = nullptr;
    for (const auto& each : records) {
      if (&each != &first) draft_->merge(why_merged(*(&each - 1), each), each.line);
      if (!each.ran()) continue;
      const bool goes_on = last_run != nullptr && last_run->state == State::resized;
      job.runtime = each.runtime + (goes_on ? job.runtime : 0);
      last_run = &each;
    }
    job.limit = last_run->limit;
    job.ask = first_run->ask;
    job.owner = first_run->owner;
    remark_on(*last_run);
    draft_->add(std::move(job), first.line);
  }

 private:
  static std::string_view why_merged(const Record& earlier, const Record& later) {
    if (earlier.state == State::resized) return "the row continues a job that changed its size";
    return earlier.submit == later.submit && earlier.state != State::interrupted
               ? "the row repeats an earlier one"
               : "the row is a later run of a requeued job";
  }

  /// The records come by job number, so those of an array are together.
  int array_of(const Record& record) {
    if (record.parsed_id.kind != JobId::Kind::task) return -1;
    const std::pair array(record.cluster, record.parsed_id.number);
    if (std::exchange(last_array_, array) != array) ++arrays_;
    return arrays_ - 1;
  }

  void remark_on(const Record& run) {
    using enum Remark::Kind;
    if (run.state == State::running)
      draft_->remark(repaired, "the job was still running, and is taken to end there", run.line);
    if (run.state == State::interrupted) {
      draft_->remark(note, "the job's last run was cut short, so it may have needed longer",
                     run.line);
    }
    if (run.parsed_id.kind == JobId::Kind::component) {
      draft_->remark(repaired, "the component of a heterogeneous job is taken as a job of its own",
                     run.line);
    }
    // Slurm itself takes up to a minute or two to stop a job.
    constexpr Seconds grace = 300;
    if (run.limit > 0 && run.runtime > run.limit + grace && !draft_->options().for_easy)
      draft_->remark(note, "the job ran well past its time limit, and will be stopped there",
                     run.line);
  }

  Draft* draft_;
  Seconds origin_;
  std::pair<int, std::int64_t> last_array_{-1, -1};
  int arrays_ = 0;
};

}  // namespace

void add_jobs(std::vector<Record> records, Draft& draft) {
  if (records.empty()) return;
  draft.expect_jobs(std::ssize(records));
  // Of two rows of one second, the run that was interrupted came first.
  const auto before = [](const Record& a, const Record& b) {
    if (identity_of(a) != identity_of(b)) return identity_of(a) < identity_of(b);
    return std::tuple(a.submit, a.state != State::interrupted, a.state != State::running, a.line) <
           std::tuple(b.submit, b.state != State::interrupted, b.state != State::running, b.line);
  };
  if (!std::ranges::is_sorted(records, before)) std::ranges::sort(records, before);

  const auto origin = std::ranges::min_element(records, {}, &Record::submit)->submit;
  draft.set_origin(origin);
  Merger merger(draft, origin);
  for (auto first = records.begin(); first != records.end();) {
    auto end = first + 1;
    while (end != records.end() && is_same_job(*(end - 1), *end)) ++end;
    if (end != records.end() && identity_of(*first) == identity_of(*end) && !end->id_is_cut)
      draft.remark(Remark::Kind::note, "the job has the number of an earlier one", end->line);
    merger.add({first, end});
    first = end;
  }
}

}  // namespace cw::sched::trace
