#include "slurm/conf/annotated.h"

#include <fmt/core.h>

#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::slurm {

std::string heading(std::string_view title) {
  return fmt::format("\n# {:-<78}\n", fmt::format("---- {} ", title));
}

void ConfFile::section(std::string title) { sections_.push_back({std::move(title)}); }

void ConfFile::set(std::string key, std::string value, std::string reason) {
  sections_.back().lines.push_back({{std::move(key), std::move(value)}, std::move(reason)});
}

void ConfFile::set(std::string key, std::int64_t value, std::string reason) {
  set(std::move(key), std::to_string(value), std::move(reason));
}

void ConfFile::prefer(std::string key, std::string value, std::string reason) {
  if (defaults_ != Defaults::slurm) set(std::move(key), std::move(value), std::move(reason));
}

void ConfFile::state(std::string key, std::string value, std::string_view slurms,
                     std::string reason) {
  if (defaults_ != Defaults::slurm || value != slurms)
    set(std::move(key), std::move(value), std::move(reason));
}

void ConfFile::state(std::string key, std::int64_t value, std::int64_t slurms) {
  state(std::move(key), std::to_string(value), std::to_string(slurms));
}

ConfFile::Line* ConfFile::find(std::string_view key) {
  for (auto& each : sections_) {
    for (auto& line : each.lines) {
      if (text::equal_ignoring_case(line.setting.key, key)) return &line;
    }
  }
  return nullptr;
}

void ConfFile::pass_through(const Settings& settings) {
  section("Passed through from the cluster file");
  for (const auto& setting : settings) {
    if (auto* line = find(setting.key)) {
      Settings merged{line->setting};
      overlay(merged, setting);
      const bool joined = merged.front().value != setting.value;
      *line = {merged.front(),
               joined ? line->reason + " The last options are passed through." : "Passed through."};
    } else {
      set(setting.key, setting.value);
    }
  }
}

Settings ConfFile::settings() const {
  Settings all;
  for (const auto& each : sections_) {
    for (const auto& line : each.lines) all.push_back(line.setting);
  }
  return all;
}

std::string ConfFile::text() const {
  std::string out;
  for (const auto& [title, lines] : sections_) {
    if (!lines.empty()) out += heading(title);
    for (const auto& line : lines) out += comment(line.reason) + write_line({line.setting});
  }
  return out;
}

void ConfLine::note(std::string_view text) { notes_ += comment(text); }

void ConfLine::set(std::string key, std::string value) {
  settings_.push_back({std::move(key), std::move(value)});
}

void ConfLine::set(std::string key, std::optional<std::int64_t> value) {
  if (value) set(std::move(key), std::to_string(*value));
}

void ConfLine::set_list(std::string key, const std::vector<std::string>& items) {
  if (!items.empty()) set(std::move(key), text::join(items, ","));
}

void ConfLine::pass_through(const Settings& settings) {
  for (const auto& setting : settings) overlay(settings_, setting);
}

std::string ConfLine::text() const { return notes_ + write_line(settings_); }

Settings memory_settings(const MemoryPolicy& policy) {
  Settings settings;
  const auto add = [&](const char* key, std::optional<Bytes> size) {
    if (size) settings.push_back({key, std::to_string(size->mib())});
  };
  add("DefMemPerCPU", policy.default_memory_per_cpu);
  add("DefMemPerNode", policy.default_memory_per_node);
  add("MaxMemPerCPU", policy.max_memory_per_cpu);
  add("MaxMemPerNode", policy.max_memory_per_node);
  return settings;
}

std::string slurm_name(PreemptMode mode) {
  if (mode == PreemptMode::requeue) return "REQUEUE";
  return mode == PreemptMode::cancel ? "CANCEL" : "SUSPEND";
}

}  // namespace cw::slurm
