#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string_view>

#include "diag/diagnostic.h"
#include "model/cluster.h"
#include "spec/yaml.h"

namespace cw::spec {

/// A cluster file, read as far as it can be.
class Spec {
 public:
  explicit Spec(std::string_view text);

  /// Absent if the text is not a cluster file at all. With errors, it holds what could be read.
  std::optional<Cluster> cluster;
  Diagnostics diagnostics;

  /// Gives places to what was found in the model, and adds it to `diagnostics`. What only follows
  /// from a value that could not be read is left out.
  void add_findings(const Diagnostics& findings);

 private:
  [[nodiscard]] Span locate(const KeyPath& path) const;

  std::unique_ptr<yaml::Document> document_;
  std::set<KeyPath> faulty_;
};

}  // namespace cw::spec
