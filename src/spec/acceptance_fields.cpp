#include "model/acceptance.h"
#include "spec/criteria_fields.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

Parsed<std::string> parse_module(std::string_view text) {
  if (!text.starts_with('-') && text::made_of(text, "_-.+/@")) return std::string(text);
  return mistake("bad-value", text::quote(text) + " is not a module",
                 "write one such as openmpi/4.1.6");
}

Codec<std::vector<std::string>> modules() {
  return names(scalar<std::string>({.title = "module"}, parse_module));
}

Codec<Program> program_fields() {
  using P = Program;
  return Record<P>("benchmark program")
      .field("path", &P::path, absolute_path(),
             "Where the nodes have it. If this is left out, it is looked for by its usual name.")
      .field("modules", &P::modules, modules(), "Loaded for it, in place of `acceptance.modules`.")
      .field("arguments", &P::arguments, prose(), "In place of those that are derived.")
      .field("srun", &P::srun, prose(), "More options of `srun`, such as `--mpi=pmi2`.")
      .field("ranks_per_node", &P::ranks_per_node, integer(1, 4096),
             "For HPL, HPCC, Graph500, GPCNeT and IOR. Ranks share a node's cores as threads.")
      .shorthand(&P::path, absolute_path())
      .codec();
}

Codec<Programs> programs_fields() {
  using P = Programs;
  const auto program = program_fields();
  return Record<P>("benchmark programs")
      .field("hpl", &P::hpl, program, "`xhpl`. Without it, HPCC's HPL is run.")
      .field("hpl_gpu", &P::hpl_gpu, program,
             "A build of HPL for GPUs. It is run only if it has a path or modules here.")
      .field("hpcc", &P::hpcc, program, "`hpcc`.")
      .field("stream", &P::stream, program,
             "`stream_c.exe`, built with OpenMP. Without it, HPCC's STREAM is run.")
      .field("osu_latency", &P::osu_latency, program, "`osu_latency`. Without it, our probe.")
      .field("osu_bw", &P::osu_bw, program, "`osu_bw`. Without it, our probe.")
      .field("nccl", &P::nccl, program, "`all_reduce_perf` of nccl-tests, built with MPI.")
      .field("fio", &P::fio, program, "`fio`.")
      .field("ior", &P::ior, program, "`ior`, for parallel file systems. Without it, fio.")
      .field("graph500", &P::graph500, program, "`graph500_reference_bfs`.")
      .field("netgauge", &P::netgauge, program, "`netgauge`.")
      .field("gpcnet", &P::gpcnet, program, "GPCNeT's `network_test`.")
      .field("load", &P::load, program,
             "What the burn-in's jobs run on each core, with their seconds as its last argument. "
             "Without it, our probe.")
      .codec();
}

Codec<HplSize> hpl_size_fields() {
  return Record<HplSize>("HPL size")
      .field("memory_percent", &HplSize::memory_percent, integer(1, 95),
             "How much of a job's memory the matrix fills.")
      .by_default("80")
      .field("block", &HplSize::block, integer(16, 4096),
             "NB. If it is left out: 384 on cores that do 32 FLOP a cycle, 192 on others, and "
             "1,024 on GPUs.")
      .codec();
}

Codec<BurnIn> burn_in_fields() {
  return Record<BurnIn>("burn-in")
      .field("length", &BurnIn::length, finite_duration(), "How long it must last.")
      .by_default("72h")
      .field("small_wait", &BurnIn::small_wait, finite_duration(),
             "95% of its small jobs must start within this.")
      .by_default("1h")
      .field("users", &BurnIn::users, names(login_name()),
             "Whose jobs these are, which takes root. If it is left out, they are the caller's.")
      .codec();
}

Codec<std::vector<Stated<std::string>>> directories() {
  return named(name(), into(&Stated<std::string>::value, absolute_path()), limits::settings);
}

}  // namespace

Codec<Section<Acceptance>> acceptance_fields() {
  using A = Acceptance;
  return section(
      Record<A>("acceptance")
          .field("criteria", &A::criteria, criteria_fields(),
                 "What the cluster must measure up to.")
          .field("tests", &A::tests, names(one_of(test_names())),
                 "What `accept run` runs; `standard` if it is left out.")
          .field("search_path", &A::search_path, list_of(absolute_path()),
                 "Directories of the nodes in which benchmarks are looked for, before `PATH`.")
          .field("modules", &A::modules, modules(), "Loaded, in this order, for each benchmark.")
          .field("programs", &A::programs, programs_fields(), "The site's builds.")
          .field("hpl", &A::hpl, hpl_size_fields(), "The size of HPL's problem.")
          .field("directories", &A::directories, directories(),
                 "Where the storage test may write, by the name of the file system.")
          .field("burn_in", &A::burn_in, burn_in_fields(), "The mixed load that ends the run.")
          .codec());
}

}  // namespace cw::spec
