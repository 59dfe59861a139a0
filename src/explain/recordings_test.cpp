// tests/requests holds what three releases of Slurm answered on five idle clusters.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "explain/explain.h"
#include "import/import.h"
#include "os/file.h"
#include "text/text.h"

namespace cw::explain {
namespace {

Cluster imported(const std::string& site, SlurmVersion version) {
  const auto source = [&](const char* name) {
    const auto path = fmt::format("tests/requests/{}/{}", site, name);
    return import::Source{path, os::read_file(path).value()};
  };
  const import::Disk no_disk{[](const std::string&) { return std::vector<std::string>(); }};
  return import::import_slurm({{source("slurm.conf"), source("gres.conf")},
                               {source("accounts.txt")},
                               version,
                               no_disk})
      .cluster.value();
}

/// In the columns of the recording.
std::vector<std::string> answer(const slurm::Decision& decision) {
  const auto figure = [&](slurm::Count count) {
    return decision.runs() ? std::to_string(count) : "";
  };
  const auto& grant = decision.grant;
  const auto time = slurm::minutes_value(decision.time_limit_minutes.value_or(slurm::unlimited));
  return {std::string(name_of(decision.outcome)),
          decision.partition,
          figure(grant.nodes),
          figure(grant.cpus),
          figure(grant.memory_mib),
          figure(grant.gpus),
          decision.outcome == slurm::Outcome::rejected ? "" : time};
}

class Recorded : public testing::TestWithParam<std::string> {};

TEST_P(Recorded, EveryAnswerAgreesAndEveryRefusalHasARemedy) {
  auto rows = text::words(os::read_file("tests/requests/" + GetParam() + ".tsv").value(), "\n");
  rows.erase(rows.begin());
  ASSERT_EQ(rows.size(), 251U);
  std::map<std::string, Cluster> sites;
  for (const auto& row : rows) {
    auto columns = text::split(row, '\t');
    const auto& site = columns[0];
    if (!sites.contains(site)) sites.emplace(site, imported(site, release_of(GetParam()).value()));
    const Inventory inventory(sites.at(site));
    const auto explanation = Adviser(inventory).explain(
        {.arguments = text::words(text::replace_all(columns[1], "'", "")), .user = "alice"});

    columns.erase(columns.begin() + 3);
    EXPECT_EQ(answer(explanation.decision), std::vector(columns.begin() + 2, columns.end())) << row;
    EXPECT_EQ(explanation.diagnostics.has_errors(), !explanation.decision.runs()) << row;
    if (!explanation.decision.runs() && !explanation.diagnostics.any("refused-option")) {
      EXPECT_FALSE(explanation.remedies.empty()) << row;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Releases, Recorded, testing::Values("22.05.8", "23.11.4", "25.11.7"));

}  // namespace
}  // namespace cw::explain
