#include "spec/spec.h"

#include <map>
#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "spec/built_in.h"
#include "spec/describe.h"
#include "spec/spec_testing.h"

namespace cw::spec {
namespace {

/// "LINE:COLUMN code: message" for each diagnostic.
std::string findings(const std::string& text) {
  std::string out;
  for (const auto& d : Spec(text).diagnostics.sorted()) {
    out += fmt::format("{}:{} {}: {}\n", d.span.line, d.span.column, d.code.name(), d.message);
  }
  return out;
}

NodeClass class_of(const std::string& keys, const std::string& more = "") {
  return cluster_from(
             fmt::format("{}nodes: {{n: {{hosts: n1, memory: 7 GiB, {}}}}}\npartitions: {{}}", more,
                         keys))
      .nodes.front();
}

TEST(Read, TakesKeysAndValuesAsPeopleTypeThem) {
  const auto cluster = cluster_from(
      "Slurm:\u00a0{Version: 24.05.3}\r\n\r\n"
      "NODES:\r\n  n: {hosts: 'a1, a2', cpu: 2\u00d7amd epyc-7543, SMT: Yes, memory: 500\u00a0gib, "
      "features: 'x, y'}\r\n"
      "partitions:\r\n  p: {nodes: n, max-time: 7 Days, When Preempted: CANCEL}\r\n");
  EXPECT_EQ(to_string(cluster.slurm.version), "24.05");
  EXPECT_EQ(cluster.nodes[0].hosts.size(), 2);
  EXPECT_EQ(cluster.nodes[0].cpus(), 128);
  EXPECT_EQ(cluster.nodes[0].memory.mib(), 512000);
  EXPECT_EQ(cluster.nodes[0].features, (std::vector<std::string>{"x", "y"}));
  EXPECT_EQ(cluster.partitions[0].max_time, Duration::from_days(7));
  EXPECT_EQ(cluster.partitions[0].when_preempted, PreemptMode::cancel);
}

TEST(Read, MergesAnchorsWithOwnKeysWinning) {
  const auto cluster = cluster_from(R"(
nodes:
  a: &base {hosts: a1, cpu: Grace, memory: 100 GiB}
  b: {<<: *base, hosts: b1}
partitions: {}
)");
  EXPECT_EQ(cluster.nodes[1].hosts.front(), "b1");
  EXPECT_EQ(cluster.nodes[1].cpu.family(), Architecture::aarch64);
}

TEST(Read, FillsDefaultsInSectionsThatAreAbsent) {
  const auto cluster =
      cluster_from("nodes: {}\npartitions: {only: {nodes: all}}\nscheduling: {priority: {qos: 7}}");
  EXPECT_EQ(cluster.slurm.ports.node, 6818);
  EXPECT_EQ(cluster.scheduling.priority.qos, 7);
  EXPECT_EQ(cluster.scheduling.priority.age, 10000);
  EXPECT_TRUE(cluster.partitions[0].is_default);
}

TEST(Parts, ComeFromTheCatalogueInPlaceOrBoth) {
  EXPECT_EQ(class_of("cpu: 2 x Intel(R) Xeon(R) Platinum 8568Y+").cores(), 96);
  EXPECT_EQ(class_of("cpu: {sockets: 4, cores: 10}").cores(), 40);
  const auto trimmed = class_of("cpu: {cores: 24, model: EPYC 7543}").cpu;
  EXPECT_EQ(trimmed.cores, 24);
  EXPECT_EQ(trimmed.microarchitecture.gcc_flags, "-march=znver3");
  EXPECT_EQ(
      class_of("cpu: 2 x Mine", "catalogue: {cpus: {Mine: {cores: 3, microarchitecture: zen4}}}\n")
          .cores(),
      6);
  EXPECT_TRUE(class_of("cpu: Grace, gpus: GH200").gpus.shares_cpu_memory);
}

template <class Part>
void expect_distinct_names(const std::vector<Part>& parts) {
  std::map<std::string, std::string> owners;
  for (const auto& part : parts) {
    for (const auto& key : part.keys)
      EXPECT_EQ(owners.emplace(key, part.name).first->second, part.name);
  }
}

TEST(Catalogue, GivesAFileEveryPartThatItNamesAndFewOthers) {
  const auto expect_found = [](auto section) {
    for (const auto& part : built_in_catalogue().*section) {
      auto names = part.aliases;
      names.push_back(part.name);
      for (const auto& name : names) {
        const auto some = built_in_parts_for("cpu: 2 x " + name + "\n");
        EXPECT_NE(find_named(some.*section, part.name), nullptr) << name;
        EXPECT_LT(some.cpus.size() + some.gpus.size(), 10U) << name;
      }
    }
  };
  expect_found(&Catalogue::cpus);
  expect_found(&Catalogue::gpus);
}

TEST(Catalogue, IsConsistent) {
  const auto& catalogue = built_in_catalogue();
  expect_distinct_names(catalogue.microarchitectures);
  expect_distinct_names(catalogue.cpus);
  expect_distinct_names(catalogue.gpus);
  for (const auto& cpu : catalogue.cpus) {
    EXPECT_GT(cpu.peak_fp64().per_second, 0) << cpu.name;
    EXPECT_EQ(cpu.cores % std::max(1, cpu.cores_per_l3), 0) << cpu.name;
  }
  for (const auto& gpu : catalogue.gpus)
    EXPECT_TRUE(gpu.memory.count > 0 && !gpu.type.empty() && !gpu.target.empty()) << gpu.name;
  EXPECT_DOUBLE_EQ(find_named(catalogue.cpus, "EPYC 7543")->peak_fp64().per_second,
                   32 * 2.8e9 * 16);
}

TEST(BadInput, GetsOneDiagnostic) {
  EXPECT_EQ(findings(""), "1:1 syntax: the file is empty\n");
  EXPECT_EQ(findings("# only a comment\n"), "1:1 syntax: the file is empty\n");
  EXPECT_EQ(findings(std::string("\x7f"
                                 "ELF\0\1",
                                 6)),
            "1:1 syntax: this is not UTF-8 text: control characters are not allowed\n");
  EXPECT_EQ(findings("a: 1\nb: caf\xe9\n"),
            "2:7 syntax: this is not UTF-8 text: incomplete UTF-8 octet sequence\n");
  EXPECT_EQ(findings("a:\n\tb: 1\n"), "2:1 syntax: YAML does not allow a tab here\n");
  EXPECT_EQ(findings("a: 1\n---\nb: 2\n"), "3:1 syntax: a second YAML document starts here\n");
  EXPECT_EQ(findings("a: &x [*x]\n"), "1:8 syntax: no finished anchor is named 'x'\n");
  EXPECT_EQ(findings("ClusterName=x\n"),
            "1:1 syntax: this is not a cluster file, which is made of keys and values\n");
  EXPECT_EQ(findings(std::string(100'000, '[')),
            "1:33 over-limit: the file is nested more than 32 deep\n");
}

TEST(BadInput, AnUnquotedRangeInBracesSaysToQuoteIt) {
  EXPECT_EQ(Spec("n: {hosts: n[1-4]}").diagnostics.sorted().front().fix,
            "inside { } or [ ], put a host range in quotes: \"node[01-08]\"");
}

TEST(BadInput, AnAliasBombIsRefusedUnexpanded) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 30; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i,
                        i - 1);
  EXPECT_EQ(
      findings(bomb),
      "7:15 over-limit: with its aliases expanded, the file passes 1,000,000 values or 16 MiB\n");
}

TEST(BadInput, EveryPrefixAndMutationOfAGoodFileIsSurvived) {
  const auto good = starter_file("x");
  std::mt19937 random(1);
  const std::string_view noise = "{}[]:,&*'\"\n\t #-09x\\";
  for (std::size_t i = 0; i < good.size(); ++i) {
    auto mutant = good;
    mutant[i] = noise[random() % noise.size()];
    for (const auto& text : {good.substr(0, i), mutant}) {
      const Spec spec(text);
      EXPECT_TRUE(spec.cluster || spec.diagnostics.has_errors()) << text;
    }
  }
}

}  // namespace
}  // namespace cw::spec
