#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <fnmatch.h>

#include "import/import.h"
#include "text/text.h"

/// Imports from files that are held in memory.
namespace cw::import {

using Files = std::map<std::string, std::string>;

inline Disk disk_of(const Files& files) {
  const auto normal = [](const std::string& path) {
    return std::filesystem::path(path).lexically_normal().string();
  };
  return {[=](const std::string& pattern) {
            std::vector<std::string> found;
            for (const auto& [path, text] : files) {
              if (fnmatch(normal(pattern).c_str(), path.c_str(), FNM_PATHNAME) == 0)
                found.push_back(path);
            }
            return found;
          },
          [=](const std::string& path) -> Result<std::string> { return files.at(normal(path)); }};
}

inline Outcome import_files(const Files& files, const std::string& first = "slurm.conf") {
  return import_slurm({.configuration = {{first, files.at(first)}},
                       .version = SlurmVersion{24, 11},
                       .disk = disk_of(files)});
}

/// A site of one node, with `more` lines in its slurm.conf.
inline Outcome import_site(const std::string& more, const std::vector<std::string>& accounts = {}) {
  Request request{
      .configuration = {{"slurm.conf",
                         "ClusterName=c\nSlurmctldHost=head\nNodeName=n1 RealMemory=900\n" + more}},
      .version = SlurmVersion{24, 11},
      .disk = disk_of({})};
  for (const auto& text : accounts) request.accounts.push_back({"accounts", text});
  return import_slurm(request);
}

/// The lines under a key at the top of the cluster file, less one level of indent.
inline std::string section(const Outcome& outcome, const std::string& key) {
  const auto start = outcome.text.find("\n" + key + ":");
  if (start == std::string::npos) return {};
  const auto body = outcome.text.substr(start + key.size() + 2);
  const auto lines = text::replace_all(body.substr(0, body.find("\n\n")), "\n  ", "\n");
  return std::string(text::trim(lines));
}

/// "file:line code: message" for each note.
inline std::vector<std::string> said(const Outcome& outcome) {
  std::vector<std::string> lines;
  for (const auto& note : outcome.notes.all())
    lines.push_back(fmt::format("{}:{} {}: {}", note.place.file, note.place.line, note.code.name(),
                                note.message));
  return lines;
}

}  // namespace cw::import
