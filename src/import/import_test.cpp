// Whole sites, through check and render and back.
#include <gtest/gtest.h>

#include "check/check.h"
#include "generate/render.h"
#include "import/import_testing.h"
#include "os/file.h"
#include "spec/spec.h"

namespace cw::import {
namespace {

Source source_at(const std::string& path) { return {path, os::read_file(path).value()}; }

Outcome import_from_disk(const std::string& conf, std::vector<Source> accounts = {}) {
  return import_slurm(
      {.configuration = {source_at(conf)},
       .accounts = std::move(accounts),
       .disk = {os::find_files, [](const std::string& path) { return os::read_file(path); }}});
}

std::vector<std::string> errors_in(const std::string& text) {
  spec::Spec spec(text);
  spec.add_findings(check::review(Inventory(spec.cluster.value())));
  std::vector<std::string> codes;
  for (const auto& each : spec.diagnostics.sorted()) {
    if (each.code.severity() == Severity::error && !contains(codes, each.code.name()))
      codes.emplace_back(each.code.name());
  }
  return codes;
}

Outcome import_rendering(const Cluster& cluster) {
  Files files;
  for (const auto& [path, file] : generate::render(Inventory(cluster))) files[path] = file.content;
  return import_slurm(
      {.configuration = {{generate::path::slurm_conf, files[generate::path::slurm_conf]}},
       .disk = disk_of(files)});
}

TEST(Import, OurOwnSiteHasNoErrorAndSurvivesRendering) {
  const auto outcome = import_from_disk("tests/sites/campus/slurm.conf",
                                        {source_at("tests/sites/campus/accounts.sh")});
  EXPECT_EQ(errors_in(outcome.text), std::vector<std::string>{});
  EXPECT_EQ(import_rendering(outcome.cluster.value()).text, outcome.text);
  const auto totals = totals_of(Inventory(outcome.cluster.value()).shares());
  EXPECT_EQ(std::tuple(totals.nodes, totals.cores, totals.cpus, totals.gpus),
            std::tuple(12, 208, 288, 9));
}

TEST(Import, ARenderingOfAnyClusterFileImportsOnceAndForAll) {
  for (const auto* pattern : {"examples/*.yaml", "tests/clusters/*.yaml"}) {
    for (const auto& file : os::find_files(pattern)) {
      const auto written = spec::Spec(source_at(file).text).cluster.value();
      const auto first = import_rendering(written);
      EXPECT_EQ(said(first), std::vector<std::string>{}) << file;
      EXPECT_EQ(errors_in(first.text), std::vector<std::string>{}) << file;
      EXPECT_EQ(first.cluster.value().users.size(), written.users.size()) << file;
      EXPECT_EQ(import_rendering(first.cluster.value()).text, first.text) << file;
    }
  }
}

TEST(Import, ReportedMistakesReachCheck) {
  const auto errors = [](const char* name, const char* text) {
    Files files{{"slurm.conf",
                 "ClusterName=c\nSlurmctldHost=h\nGresTypes=gpu\nNodeName=g1 CoresPerSocket=4 "
                 "ThreadsPerCore=2 Gres=gpu:2\n"
                 "PartitionName=p Nodes=ALL\n"}};
    files[name] += text;
    return text::join(errors_in(import_files(files).text), " ");
  };
  EXPECT_EQ(errors("gres.conf", "AutoDetect=nvml"), "");
  EXPECT_EQ(errors("gres.conf", "AutoDetect=nvml\nName=gpu\nName=gpu"), "bad-gres");
  EXPECT_EQ(errors("gres.conf", "Name=gpu File=/dev/nvidia[0-1] Cores=0-7"), "bad-gres");
  EXPECT_EQ(errors("slurmdbd.conf", "SlurmctldPidFile=/run/slurmctld.pid"), "unknown-setting");
  EXPECT_EQ(errors("slurm.conf", "NodeName=g1"), "duplicate-host");
  EXPECT_EQ(errors("slurm.conf", "PartitionName=p"), "duplicate-key");
  EXPECT_EQ(errors("slurm.conf", "Include gone.conf"), "unknown-setting");
  EXPECT_EQ(errors("slurm.conf", "PartitionName=q Nodes=g1 MaxTime=1h"), "bad-value");
}

TEST(Import, EachSharedSiteImportsWithOnlyItsRealErrors) {
  const auto sites = os::find_files("../shared/data/slurm-configs/*/slurm.conf");
  if (sites.empty()) GTEST_SKIP() << "../shared is not here";
  std::map<std::string, std::string> errors;
  for (const auto& conf : sites) {
    const auto outcome = import_from_disk(conf);
    ASSERT_TRUE(outcome.cluster) << conf;
    if (const auto codes = errors_in(outcome.text); !codes.empty()) {
      errors[os::Path(conf).parent_path().filename()] = text::join(codes, " ");
    } else {
      EXPECT_EQ(import_rendering(outcome.cluster.value()).text, outcome.text) << conf;
    }
  }
  std::map<std::string, std::string> real{{"romxero-hotep", "bad-value dangling-name"},
                                          {"stanford-power9", "dangling-name"}};
  for (const auto* old :
       {"include-absolute", "predictive-analytics-lab", "slurmlint-large", "superpod",
        "ubccr-sim-medium", "ucmerced-elcapitan", "unsw-rocks", "vinuni"})
    real[old] = "retired-setting";
  real["unsw-rocks"] = "conflicting-keys retired-setting";  // A retired key chose its slurmdbd.
  EXPECT_EQ(errors, real);
}

TEST(Import, EachSharedCommandOutputImports) {
  const std::string folder = "../shared/data/slurm-configs/command-output/";
  if (!os::exists(folder)) GTEST_SKIP() << "../shared is not here";
  std::vector<std::int64_t> nodes;
  for (const auto& file : os::find_files(folder + "scontrol-*")) {
    const auto outcome = import_from_disk(file, {source_at(folder + "sacctmgr-dump.cfg"),
                                                 source_at(folder + "sacctmgr-show-qos.txt")});
    nodes.push_back(totals_of(Inventory(outcome.cluster.value()).shares()).nodes);
    EXPECT_EQ(names_of(outcome.cluster.value().users),
              (std::vector<std::string>{"jane", "john", "larry"}));
  }
  EXPECT_EQ(nodes, (std::vector<std::int64_t>{0, 1, 2, 20, 20, 4208}));
}

}  // namespace
}  // namespace cw::import
