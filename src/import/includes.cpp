#include "import/includes.h"

#include <map>

#include "import/paths.h"
#include "model/cluster.h"
#include "slurm/syntax.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Paths = std::vector<std::string>;

/// The path on an Include line; nothing for any other line.
std::optional<std::string> included_path(std::string_view line) {
  constexpr std::string_view keyword = "include";
  line = text::trim(line);
  if (!text::equal_ignoring_case(line.substr(0, keyword.size()), keyword)) return std::nullopt;
  const auto words = text::words(line, " \t\"");
  if (words.size() != 2 || words.front().size() != keyword.size()) return std::nullopt;
  return words.back();
}

bool has_lone_quote(const Setting& setting) {
  return std::ranges::count(setting.value, '"') % 2 != 0;
}

/// On the line of that number, or on those that continue it.
bool has_hash_in_quotes(const std::vector<std::string>& lines, int number) {
  bool quoted = false;
  for (auto line = lines.begin() + number - 1; line != lines.end(); ++line) {
    for (std::size_t i = 0; i < line->size(); i += (*line)[i] == '\\' ? 2 : 1) {
      if ((*line)[i] == '"') quoted = !quoted;
      if ((*line)[i] == '#') return quoted && line->find('"', i) != std::string::npos;
    }
    if (!text::trim(*line).ends_with('\\')) break;
  }
  return false;
}

class Flattener {
 public:
  Flattener(const Source& top, const Disk& disk, Notes& notes)
      : disk_(&disk), notes_(&notes), top_(top.path) {
    read(top);
  }

  Flattened result() && { return std::move(result_); }

 private:
  void read(const Source& source) {
    result_.files.push_back(paths::tidy(source.path));
    open_.push_back(result_.files.back());
    bytes_ += source.text.size();
    for (const auto& line : slurm::logical_lines(source.text)) {
      if (notes_->has_error()) break;
      const Place place{source.path, line.number};
      if (const auto path = included_path(line.text)) {
        include(text::replace_all(*path, "%c", cluster_name_), place);
      } else {
        add_line(line.text, place, source);
      }
    }
    open_.pop_back();
  }

  void add_line(std::string_view line, const Place& place, const Source& source) {
    if (line.size() > limits::line_bytes) {
      return refuse(place, fmt::format("with its continuations, the line is longer than {} MiB",
                                       limits::line_bytes >> 20));
    }
    auto settings = slurm::take_settings(line);
    if (settings.size() > limits::keys_on_a_line) {
      return refuse(place, fmt::format("the line has more than {} keys", limits::keys_on_a_line));
    }
    if (const auto broken = std::ranges::find_if(settings, has_lone_quote);
        broken != settings.end()) {
      mention_lone_quote(broken->key, place, source);
      // Whatever an open quote swallowed is not a setting.
      const bool opens = broken->value.starts_with('"') || broken == settings.begin();
      settings.erase(broken, opens ? settings.end() : broken + 1);
    } else if (!line.empty()) {
      notes_->add(
          "not-imported", place,
          settings.empty()
              ? "the line is not made of Key=Value pairs, and Slurm would stop on it"
              : fmt::format("what follows {} is not a Key=Value pair, and Slurm would stop on it",
                            settings.back().key),
          "if it is meant, correct it and import again; a value with spaces needs quotes");
    }
    if (const auto name = value_of(settings, "ClusterName")) cluster_name_ = text::lower(*name);
    if (!settings.empty()) result_.lines.push_back({place, std::move(settings)});
  }

  void mention_lone_quote(const std::string& key, const Place& place, const Source& source) {
    auto& lines = physical_lines_[source.path];
    if (lines.empty()) lines = text::split(source.text, '\n');
    if (has_hash_in_quotes(lines, place.line)) {
      notes_->add("not-imported", place,
                  fmt::format("Slurm takes the '#' in {0} for the start of a comment, even inside "
                              "quotes, so the line is imported only up to {0}",
                              key),
                  R"(write it as \#, and import again)");
    } else {
      notes_->add("not-imported", place,
                  fmt::format("{} has a double quote with no partner, and is left out", key),
                  "close the quotes, and import again");
    }
  }

  void include(const std::string& path, const Place& place) {
    const auto found = locate(path, place);
    if (found.empty()) {
      notes_->add("not-imported", place,
                  fmt::format("the included file {} is not here", text::quote(path)),
                  "copy it beside this file, and import again");
      if (path.find('*') == std::string::npos) result_.missing.push_back(path);
    }
    for (const auto& each : found) {
      if (!notes_->has_error()) include_file(each, place);
    }
  }

  void include_file(const std::string& path, const Place& place) {
    if (is_open(path)) return refuse(place, text::quote(path) + " includes itself");
    if (open_.size() > limits::include_depth)
      return refuse(place,
                    fmt::format("includes are nested more than {} deep", limits::include_depth));
    if (result_.files.size() > limits::included_files || bytes_ > limits::bytes) {
      return refuse(place, fmt::format("the includes come to more than {} files or {} MiB",
                                       text::grouped(limits::included_files), limits::bytes >> 20));
    }
    const auto text = disk_->read(path);
    if (!text) return refuse(place, text.error().message);
    if (const auto source = tidied({path, *text}, *notes_)) read(*source);
  }

  [[nodiscard]] Paths locate(const std::string& path, const Place& place) const {
    if (!path.starts_with('/')) {
      const auto found = found_beside(place.file, path);
      return found.empty() ? found_beside(top_, path) : found;
    }
    auto copies = copies_of(path);
    auto originals = disk_->find(path);
    // A file may share its name with one that it includes from elsewhere.
    if (copies.empty() || (!originals.empty() && is_open(copies.front()))) return originals;
    if (!originals.empty() &&
        disk_->read(originals.front()).value_or("") != disk_->read(copies.front()).value_or("")) {
      notes_->add("import-assumption", place,
                  fmt::format("{} is read in place of {}, which differs",
                              text::quote(copies.front()), text::quote(originals.front())),
                  "if that is wrong, move the first out of the way and import again");
    }
    return copies;
  }

  /// For /etc/slurm/conf.d/x: etc/slurm/conf.d/x, slurm/conf.d/x, conf.d/x or x, beside slurm.conf.
  [[nodiscard]] Paths copies_of(const std::string& path) const {
    for (auto tail = path.substr(1);; tail.erase(0, tail.find('/') + 1)) {
      auto found = found_beside(top_, tail);
      if (tail.find('*') != std::string::npos) {
        // With its folders gone, a pattern would match slurm.conf and its siblings.
        if (tail.starts_with('*')) return {};
        std::erase_if(found, [&](const std::string& each) { return is_open(each); });
      }
      if (!found.empty() || tail.find('/') == std::string::npos) return found;
    }
  }

  [[nodiscard]] Paths found_beside(const std::string& file, const std::string& pattern) const {
    return disk_->find(paths::beside(paths::literal(file), pattern));
  }

  [[nodiscard]] bool is_open(const std::string& path) const {
    return contains(open_, paths::tidy(path));
  }

  void refuse(const Place& place, std::string message) {
    notes_->add("unreadable-input", place, std::move(message), "correct it, and import again");
  }

  const Disk* disk_;
  Notes* notes_;
  std::string top_;
  std::string cluster_name_;
  Paths open_;
  std::map<std::string, std::vector<std::string>> physical_lines_;  ///< Where a message needs them.
  std::size_t bytes_ = 0;
  Flattened result_;
};

}  // namespace

Flattened flatten(const Source& source, const Disk& disk, Notes& notes) {
  return Flattener(source, disk, notes).result();
}

}  // namespace cw::import
