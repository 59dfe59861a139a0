#include "sched/trace/draft.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "diag/limits/records.h"
#include "sched/trace/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

using enum Remark::Kind;

/// Leaves in a list only what jobs use, in the order of first use, so that neither dropped rows nor
/// the order of rows leaves a mark.
template <class T>
class Survivors {
 public:
  explicit Survivors(std::vector<T>& items)
      : kept_(&items), all_(std::exchange(items, {})), places_(all_.size(), -1) {}

  /// Returns its new place.
  int keep(int item) {
    if (places_[item] < 0) {
      places_[item] = static_cast<int>(kept_->size());
      kept_->push_back(std::move(all_[item]));
    }
    return places_[item];
  }

 private:
  std::vector<T>* kept_;
  std::vector<T> all_;
  std::vector<int> places_;
};

bool has_lower_id(const Job& a, const Job& b) {
  const auto is_number = [](const std::string& id) {
    return std::ranges::all_of(id, text::is_digit);
  };
  if (a.id.size() == b.id.size() && is_number(a.id) && is_number(b.id)) return a.id < b.id;
  const auto first = read_job_id(a.id).value_or(JobId{});
  const auto second = read_job_id(b.id).value_or(JobId{});
  return std::tie(first.number, first.part) < std::tie(second.number, second.part);
}

bool comes_before(const Job& a, const Job& b) {
  return a.submit != b.submit ? a.submit < b.submit : has_lower_id(a, b);
}

/// Jobs are large, and fresh memory costs more than sorting does. So only their places are sorted,
/// and then each cycle of that permutation is followed in place.
void sort_jobs(std::vector<Job>& jobs) {
  std::vector<int> from(jobs.size());
  std::iota(from.begin(), from.end(), 0);
  std::ranges::stable_sort(from, [&](int a, int b) { return comes_before(jobs[a], jobs[b]); });
  for (int first = 0; first < std::ssize(jobs); ++first) {
    if (from[first] == first) continue;
    auto held = std::move(jobs[first]);
    int to = first;
    for (; from[to] != first; to = std::exchange(from[to], to))
      jobs[to] = std::move(jobs[from[to]]);
    jobs[to] = std::move(held);
    from[to] = to;
  }
}

}  // namespace

Draft::Draft(std::string format, const TraceOptions& options) : options_(options) {
  trace_.format = std::move(format);
}

Result<> Draft::set_machine(std::int64_t stated) {
  trace_.workload.processors = options_.processors > 0 ? options_.processors : stated;
  if (options_.for_easy && machine() <= 0) {
    return failure(
        "the trace does not say how many processors the machine has; give the number with "
        "--processors");
  }
  return {};
}

void Draft::expect_jobs(std::int64_t most) {
  trace_.workload.jobs.reserve(std::min(most, limits::trace_lines));
}

int Draft::intern(Ask ask) {
  auto& asks = trace_.workload.asks;
  const auto [place, fresh] = asks_.try_emplace(ask, static_cast<int>(asks.size()));
  if (fresh) asks.push_back(std::move(ask));
  return place->second;
}

int Draft::intern(std::string_view user, std::string_view account, std::string_view qos) {
  spelling_.assign(user).append(1, '\n').append(account).append(1, '\n').append(qos);
  const auto [known, unseen] = owners_by_spelling_.try_emplace(spelling_);
  if (!unseen) return known->second;
  auto& owners = trace_.workload.owners;
  // Slurm keeps accounts and QOS in lower case, however they were typed.
  Owner owner{std::string(user), text::lower(account), text::lower(qos)};
  const auto [place, fresh] = owners_.try_emplace(owner, static_cast<int>(owners.size()));
  if (fresh) owners.push_back(std::move(owner));
  return known->second = place->second;
}

std::string_view Draft::unfit_for_easy(const Job& job) const {
  if (trace_.workload.asks[job.ask].processors > machine()) return too_wide;
  if (job.runtime <= 0) return "the job ran for no time";
  if (job.limit <= 0) return "the job has no requested time";
  return {};
}

void Draft::add(Job&& job, std::int64_t line) {
  if (options_.for_easy) {
    if (const auto why = unfit_for_easy(job); !why.empty()) return drop(why, line);
    if (job.runtime > job.limit) {
      remark(repaired, "the job ran past its requested time, and is cut to it", line);
      job.runtime = job.limit;
    }
  }
  ++trace_.rows;
  auto& jobs = trace_.workload.jobs;
  in_order_ = in_order_ && (jobs.empty() || !comes_before(job, jobs.back()));
  jobs.push_back(std::move(job));
}

void Draft::drop(std::string_view why, std::int64_t line) {
  ++trace_.rows;
  remark(dropped, why, line);
}

void Draft::merge(std::string_view why, std::int64_t line) {
  ++trace_.rows;
  remark(merged, why, line);
}

void Draft::drop_unreadable(std::string_view why, std::int64_t line, std::string_view example) {
  ++trace_.rows;
  ++unreadable_;
  remark(dropped, why, line, example);
}

void Draft::remark(Remark::Kind kind, std::string_view why, std::int64_t line,
                   std::string_view example) {
  auto tally = std::ranges::find_if(tallies_, [&](const Tally& each) {
    return each.remark.kind == kind && each.remark.why == why;
  });
  if (tally == tallies_.end()) {
    tally = tallies_.insert(
        tally, {{kind, 0, std::string(why), line}, example.empty() ? "" : text::quote(example)});
  }
  if (line > 0) ++tally->remark.count;
  tally->remark.first_line = std::min(tally->remark.first_line, line);
}

std::string Draft::losses() const {
  std::vector<std::string> parts;
  for (const auto& each : trace_.remarks) {
    if (each.kind != dropped && each.kind != merged) continue;
    parts.push_back(fmt::format("in {}, from line {}, {}", text::count(each.count, "row"),
                                each.first_line, each.why));
  }
  return text::join(parts, "; ");
}

Result<Trace> Draft::finish() && {
  for (auto& [remark, example] : tallies_) {
    if (!example.empty()) remark.why += fmt::format(" (first {})", example);
    trace_.remarks.push_back(std::move(remark));
  }
  std::ranges::stable_sort(trace_.remarks, {},
                           [](const Remark& each) { return std::pair(each.kind, -each.count); });
  auto& workload = trace_.workload;
  if (trace_.rows == 0) return failure("the trace has no jobs");
  if (unreadable_ > std::ssize(workload.jobs))
    return failure("most of the trace cannot be read: {}", losses());
  if (workload.jobs.empty()) return failure("no job is left to simulate: {}", losses());

  if (!in_order_) sort_jobs(workload.jobs);
  Survivors asks(workload.asks);
  Survivors owners(workload.owners);
  for (auto& job : workload.jobs) {
    job.ask = asks.keep(job.ask);
    job.owner = owners.keep(job.owner);
  }
  return std::move(trace_);
}

}  // namespace cw::sched::trace
