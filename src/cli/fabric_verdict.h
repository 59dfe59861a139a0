#pragma once

#include <string>

#include "cli/console.h"
#include "fabric/verify.h"

namespace cw::cli {

/// Puts what `verify` found into words and into JSON, naming switches and ports.
struct VerdictView {
  const fabric::Fabric& fabric;
  const fabric::Graph& graph;
  const fabric::Tables& tables;
  const fabric::Verdict& verdict;
  fabric::Coverage coverage = fabric::Coverage::hosts;

  /// Whether the traffic that was covered all arrives, without a credit loop.
  [[nodiscard]] bool passes() const;

  /// "36 hosts on 48 switches".
  [[nodiscard]] std::string size() const;
  /// A line each for coverage, lost routes, credit loops, hops and load.
  [[nodiscard]] std::string summary() const;
  /// The lost routes, the credit loop and the busiest links.
  [[nodiscard]] std::string details() const;
  [[nodiscard]] Json json() const;
};

}  // namespace cw::cli
