#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cw::slurm {

/// The value of --constraint: "a&b", "a|b", "(a|b)&c", or "[a|b]" for nodes that all have the same
/// one. The operators have no precedence, and are taken from left to right.
class Constraint {
 public:
  /// Nothing if Slurm would refuse the syntax.
  static std::optional<Constraint> read(std::string_view text);

  [[nodiscard]] std::vector<std::string> features() const;

  /// Whether it asks for so many nodes with a feature, as in "a*2". Such terms admit any node.
  [[nodiscard]] bool has_counts() const { return has_counts_; }

  /// How many ways there are to meet it. All of a job's nodes must meet the same one.
  [[nodiscard]] std::size_t ways() const { return ways_; }
  [[nodiscard]] bool admits(const std::vector<std::string>& node_features, std::size_t way) const;

 private:
  std::vector<std::string> tokens_;
  std::size_t ways_ = 1;
  bool has_counts_ = false;
};

}  // namespace cw::slurm
