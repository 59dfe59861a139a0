#include "sched/trace/draft.h"

#include <algorithm>

#include "text/prose.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

using enum Remark::Kind;

/// Keeps the items that jobs use, in the order of first use, so that neither dropped rows nor the
/// order of rows leaves a mark.
template <class T>
void keep_used(std::vector<T>& items, std::vector<Job>& jobs, int Job::* index) {
  std::vector<int> moved_to(items.size(), -1);
  std::vector<T> used;
  for (auto& job : jobs) {
    auto& place = moved_to[job.*index];
    if (place < 0) {
      place = static_cast<int>(used.size());
      used.push_back(std::move(items[job.*index]));
    }
    job.*index = place;
  }
  items = std::move(used);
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

Result<> Draft::expect_jobs(std::int64_t count) {
  if (count > most_trace_jobs) {
    return failure("the trace has more than {} jobs; export a shorter period",
                   text::grouped(most_trace_jobs));
  }
  trace_.workload.jobs.reserve(count);
  ranks_.reserve(count);
  return {};
}

int Draft::intern(Ask ask) {
  auto& asks = trace_.workload.asks;
  const auto [place, fresh] = asks_.try_emplace(ask, static_cast<int>(asks.size()));
  if (fresh) asks.push_back(std::move(ask));
  return place->second;
}

int Draft::intern(std::string_view user, std::string_view account, std::string_view qos) {
  const std::tuple key(user, account, qos);
  if (const auto known = owners_.find(key); known != owners_.end()) return known->second;
  auto& owners = trace_.workload.owners;
  // Slurm keeps accounts and QOS in lower case, however they were typed.
  const Owner owner{std::string(user), text::lower(account), text::lower(qos)};
  const auto [place, fresh] =
      owners_.try_emplace({owner.user, owner.account, owner.qos}, static_cast<int>(owners.size()));
  if (fresh) owners.push_back(owner);
  return owners_.emplace(key, place->second).first->second;
}

std::string_view Draft::unfit_for_easy(const Job& job) const {
  if (trace_.workload.asks[job.ask].processors > machine()) return too_wide;
  if (job.runtime <= 0) return "the job ran for no time";
  if (job.limit <= 0) return "the job has no requested time";
  return {};
}

void Draft::add(Job&& job, JobNumber number, std::int64_t line) {
  if (options_.for_easy) {
    if (const auto why = unfit_for_easy(job); !why.empty()) return drop(why, line);
    if (job.runtime > job.limit) {
      remark(repaired, "the job ran past its requested time, and is cut to it", line);
      job.runtime = job.limit;
    }
  }
  ++trace_.rows;
  ranks_.push_back({job.submit, number, static_cast<int>(ranks_.size())});
  trace_.workload.jobs.push_back(std::move(job));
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

void Draft::sort_jobs() {
  if (std::is_sorted(ranks_.begin(), ranks_.end())) return;
  std::sort(ranks_.begin(), ranks_.end());
  // Each cycle of the permutation is followed in place, since a copy would double the memory.
  auto& jobs = trace_.workload.jobs;
  for (int first = 0; first < std::ssize(jobs); ++first) {
    if (ranks_[first].job == first) continue;
    auto held = std::move(jobs[first]);
    int to = first;
    for (; ranks_[to].job != first; to = std::exchange(ranks_[to].job, to))
      jobs[to] = std::move(jobs[ranks_[to].job]);
    jobs[to] = std::move(held);
    ranks_[to].job = to;
  }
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

  sort_jobs();
  keep_used(workload.asks, workload.jobs, &Job::ask);
  keep_used(workload.owners, workload.jobs, &Job::owner);
  return std::move(trace_);
}

}  // namespace cw::sched::trace
