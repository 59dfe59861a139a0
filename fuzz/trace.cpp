// Traces in every format, sacct's output as `usage` reads it, and goals. What is read is played.
// Seeds: fuzz/seeds/trace tests/runs/*/run1.psv.gz
#include "sched/trace/trace.h"

#include <algorithm>
#include <cassert>
#include <cstdint>

#include "sched/easy.h"
#include "sched/goal.h"
#include "sched/simulate.h"
#include "spec/spec_testing.h"
#include "usage/statement.h"

namespace cw {
namespace {

const Cluster& site() {
  static const auto cluster = spec::cluster_from(R"(
nodes:
  cpu: {hosts: "c[1-4]", cpu: {sockets: 2, cores: 16}, memory: 120 GiB}
  gpu: {hosts: "g[1-2]", cpu: {sockets: 2, cores: 16}, smt: true, memory: 240 GiB, gpus: 4 x A100}
partitions: {cpu: {nodes: cpu, default: true, max_time: 1h}, gpu: {nodes: gpu, max_time: 1h}}
charging: {rates: {cpu_hour: 1, gpu_hour: 10}}
accounts: {vision: {}, chemistry: {}}
users: {u1: vision, u2: chemistry}
)");
  return cluster;
}

void check(const sched::Trace& trace) {
  using enum sched::Remark::Kind;
  const auto& jobs = trace.workload.jobs;
  auto rows = std::ssize(jobs);
  for (const auto& each : trace.remarks)
    rows += each.kind == dropped || each.kind == merged ? each.count : 0;
  assert(!jobs.empty() && rows == trace.rows);
  assert(std::ranges::is_sorted(jobs, {}, &sched::Job::submit));
  for (const auto& job : jobs)
    assert(job.submit >= 0 && job.eligible >= job.submit && job.runtime >= 0);
}

void play(std::string_view text) {
  if (const auto trace = sched::read_trace(text, {.for_easy = true, .processors = 64})) {
    check(*trace);
    assert(sched::simulate_easy(trace->workload, 64).runs.size() == trace->workload.jobs.size());
  }
  constexpr std::size_t few = 8;  // The model of Slurm would otherwise take all the time.
  if (const auto trace = sched::read_trace(text)) {
    check(*trace);
    const auto jobs = trace->workload.jobs.size();
    if (jobs > few) return;
    const auto schedule = sched::simulate(site(), trace->workload);
    assert(schedule.runs.size() + schedule.losses.size() >= jobs);
  }
}

void charge(std::string_view text) {
  static const slurm::Directory directory(site());
  const usage::Period period{{2026, 12, 1}, {2027, 1, 1}};
  const auto history = usage::read_history(text, {period});
  if (!history) return;
  const auto statement = make_statement(directory, *history, {period, usage::Breakdown::user});
  assert(!statement || statement->total.charge >= 0);
}

}  // namespace
}  // namespace cw

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  cw::play(text);
  cw::charge(text);
  const auto line = text.substr(0, text.find('\n'));
  std::ignore = cw::sched::read_goals(line, cw::site());
  std::ignore = cw::usage::parse_period(line, {}, {2026, 12, 31});
  return 0;
}
