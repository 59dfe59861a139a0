#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diag/diagnostic.h"
#include "hostlist/hostlist.h"
#include "model/cluster.h"
#include "spec/limits.h"
#include "spec/shape.h"
#include "spec/yaml.h"

namespace cw::spec {

/// A key as it is declared: "Max-Time" and "max time" both give "max_time".
std::string canonical_key(std::string_view key);

/// The entry with that key, or else the first whose key is another spelling of it; or null.
const yaml::Entry* find_entry(const yaml::Node& mapping, const std::string& key);

/// The items of a sequence. Any other node stands for a sequence of one.
std::vector<const yaml::Node*> elements(const yaml::Node& node);

/// The state of one reading of a file: where it is, what it has read, and what was wrong.
class Reader {
 public:
  /// `cluster` is the one being filled, so a section can see those declared before it.
  Reader(const Cluster& cluster, const Catalogue& built_in)
      : cluster_(&cluster), built_in_(&built_in) {}

  [[nodiscard]] const Cluster& cluster() const { return *cluster_; }
  [[nodiscard]] const Catalogue& built_in() const { return *built_in_; }

  /// Runs `read` with `key` added to the current path.
  void within(std::string key, const std::function<void()>& read);

  void report(const yaml::Node& node, Mistake mistake);
  void report_key(const yaml::Node& node, const std::string& key, Mistake mistake);

  /// Whether something at or under the current path has been reported.
  [[nodiscard]] bool has_faults_here() const;

  /// The same, for one key of the current mapping.
  [[nodiscard]] bool has_fault_at(const std::string& key) const;

  /// The node's trimmed text; if it is not a scalar, reports that a `shape` was expected.
  std::optional<std::string> scalar(const yaml::Node& node, const Shape& shape);

  /// Whether the node is a mapping, or empty, and has at most `most` entries. Reports it if not.
  bool expect_mapping(const yaml::Node& node, const Shape& shape, std::size_t most);

  /// The value of each of the record's properties, or null. A misspelt key is reported and then
  /// taken as the key that was meant, so that one slip makes one diagnostic.
  std::vector<const yaml::Node*> match(const yaml::Node& mapping, const Shape& record);

  void report_duplicate(const yaml::Node& key, const yaml::Node& earlier);

  Diagnostics diagnostics;
  std::set<KeyPath> faulty;  ///< Where values could not be read.
  std::size_t hosts_left = limits::hosts;
  std::size_t listed_hosts_left = limits::listed_hosts;

 private:
  std::optional<std::size_t> guess(const yaml::Node& key, const Shape& record,
                                   const std::vector<const yaml::Entry*>& matched);
  [[nodiscard]] std::string subject() const;

  const Cluster* cluster_;
  const Catalogue* built_in_;
  KeyPath path_;
};

}  // namespace cw::spec
