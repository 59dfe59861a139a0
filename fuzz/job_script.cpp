// A job to explain: a script if the input has several lines, and otherwise sbatch's arguments.
// Seeds: fuzz/seeds/job_script tests/software/water.sh
// Seed lines: tests/differential/unusual.txt

#include <array>
#include <cstdint>

#include "diag/print.h"
#include "explain/explain.h"
#include "invariant.h"
#include "spec/spec_testing.h"
#include "text/text.h"

namespace cw::explain {
namespace {

constexpr const char* site = R"(
networks: {ib: {type: infiniband, speed: HDR}}
nodes:
  smt: {hosts: "s[8-11]", cpu: 2 x EPYC 7543, smt: true, memory: 250 GiB, features: [amd, ib]}
  gpu: {hosts: "g[1-2]", cpu: {sockets: 2, cores: 6}, memory: 96 GiB, gpus: 4 x H200, scratch: 1 TB}
qos:
  capped:
    limits: {per_user: {submitted_jobs: 3}}
    settings: {MaxTRESPerNode: cpu=8, MinTRESPerJob: cpu=4, MaxTRESMinsPerJob: cpu=600}
accounts: {physics: {qos: [normal, capped], members: alice}}
partitions:
  main: {nodes: all, default: true, max_time: 4h, max_memory_per_cpu: 4 GiB}
  small: {nodes: smt, max_time: 1h, max_nodes: 2, limits: {per_job: {cpus: 8}}}
  gpu: {nodes: gpu, default_cpus_per_gpu: 2, billing: {cpu: 0.5, memory_gib: 0.125, gpu: 10}}
software:
  compilers: {gcc/13.2.0: {}}
  mpi: {openmpi/4.1.6: {}}
  applications: {gromacs/2024.1: {mpi: openmpi, nodes: gpu}}
)";

/// The same cluster under one release.
struct Release {
  explicit Release(const std::string& version)
      : cluster(spec::cluster_from("slurm: {settings: {Licenses: 'matlab:2'}, version: " + version +
                                   "}" + site)) {}

  Cluster cluster;
  Inventory inventory{cluster};
  Adviser adviser{inventory};
};

void read(const std::string& text) {
  static const std::array releases{Release("22.05"), Release("23.11"), Release("25.11")};
  const auto& adviser = releases.at(text.size() % releases.size()).adviser;
  Job job{.user = text.size() % 2 == 0 ? "" : "alice"};
  if (text::trim(text).find('\n') == std::string::npos) {
    job.arguments = text::words(text);
  } else {
    job.script = text;
  }

  const auto explanation = adviser.explain(job);
  const auto& decision = explanation.decision;
  show(explanation.diagnostics, "job.sh", text);
  require(decision.runs() ? decision.grant.cpus >= decision.grant.nodes && decision.grant.nodes > 0
                          : !decision.objection.why.empty(),
          "a job gets nodes and CPUs, or a reason", text);
  for (const auto& remedy : explanation.remedies)
    require(remedy.decision.runs(), "a remedy runs", remedy.change);
}

}  // namespace
}  // namespace cw::explain

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cw::explain::read({data, data + size});
  return 0;
}
