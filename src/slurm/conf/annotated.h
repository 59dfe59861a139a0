#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/cluster.h"

namespace cw::slurm {

/// A file of "Key=Value" lines in titled sections, each derived value with its reason.
class ConfFile {
 public:
  explicit ConfFile(Defaults defaults = Defaults::clusterwright) : defaults_(defaults) {}

  void section(std::string title);
  void set(std::string key, std::string value, std::string reason = "");
  void set(std::string key, std::int64_t value, std::string reason = "");

  /// Sets a default of ours, unless the file asks for Slurm's.
  void prefer(std::string key, std::string value, std::string reason = "");

  /// Sets a value from the file. Under Slurm's defaults, one that equals `slurms` is left out.
  void state(std::string key, std::string value, std::string_view slurms, std::string reason = "");
  void state(std::string key, std::int64_t value, std::int64_t slurms);

  /// Lays the site's own settings over ours. One that we also set stays in its place.
  void pass_through(const Settings& settings);

  [[nodiscard]] Settings settings() const;
  [[nodiscard]] std::string text() const;

 private:
  struct Line {
    Setting setting;
    std::string reason;
  };

  struct Section {
    std::string title;
    std::vector<Line> lines;
  };

  Line* find(std::string_view key);

  Defaults defaults_;
  std::vector<Section> sections_;
};

/// One NodeName or PartitionName line, under the comments that explain it.
class ConfLine {
 public:
  void note(std::string_view text);
  void set(std::string key, std::string value);
  void set(std::string key, std::optional<std::int64_t> value);
  void set_list(std::string key, const std::vector<std::string>& items);
  void pass_through(const Settings& settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] std::string text() const;

 private:
  std::string notes_;
  Settings settings_;
};

std::string heading(std::string_view title);

/// DefMemPerCPU and its kin.
Settings memory_settings(const MemoryPolicy& policy);

/// "REQUEUE".
std::string slurm_name(PreemptMode mode);

}  // namespace cw::slurm
