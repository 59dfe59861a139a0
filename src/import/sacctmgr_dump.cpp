// The file that `sacctmgr dump` writes: "Account - 'physics':Fairshare=100:QOS='a,b'".
#include "import/database.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;

struct DumpLine {
  int number = 0;
  std::string kind;  ///< Empty for a line that is not of the format.
  std::string name;
  Names fields;
};

/// The parts between colons, without their quotes. A colon before a digit belongs to a time, and
/// one in a list of resources to a GPU's type, since sacctmgr quotes neither.
Names fields_of(std::string_view text) {
  Names fields(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size() && (quote != 0 || text[i] != '#'); ++i) {
    const char c = text[i];
    const auto& field = fields.back();
    const bool in_type = c == ':' && field.find("gres/", field.rfind('=')) != std::string::npos;
    const bool in_time = i + 1 < text.size() && text::is_digit(text[i + 1]);
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (c == ':' && quote == 0 && !in_type && !in_time) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  for (auto& field : fields) field = std::string(text::trim(field));
  return fields;
}

std::vector<DumpLine> lines_of(std::string_view text) {
  std::vector<DumpLine> lines;
  int number = 0;
  for (const auto& physical : text::split(text, '\n')) {
    ++number;
    const auto line = text::trim(physical);
    if (line.empty() || line.starts_with('#')) continue;
    auto& entry = lines.emplace_back(DumpLine{number});
    const auto dash = line.find('-');
    const auto kind = text::lower(text::trim(line.substr(0, dash)));
    if (dash == std::string_view::npos ||
        !contains({"cluster", "machine", "parent", "account", "project", "user", "qos"}, kind))
      continue;
    entry.kind = kind;
    entry.fields = fields_of(line.substr(dash + 1));
    entry.name = entry.fields.front();
    entry.fields.erase(entry.fields.begin());
  }
  return lines;
}

std::vector<Option> options_of(const DumpLine& line) {
  std::vector<Option> options;
  for (const auto& field : line.fields) {
    auto option = read_option(field);
    if (!option) continue;
    auto& full = options.emplace_back(
        in_full(line.kind == "qos" ? slurm::Scope::qos : slurm::Scope::association, *option));
    // Here alone, a bare number is seconds.
    if (full.key == "PreemptExemptTime" && text::whole_number(full.value))
      full.value.insert(0, "0:");
  }
  return options;
}

bool names_cluster(const DumpLine& line) {
  return line.kind == "cluster" || line.kind == "machine";
}

void add_user(const DumpLine& line, const std::string& account, Database& database) {
  auto options = options_of(line);
  const auto found = std::ranges::find(options, "Partition", &Option::key);
  const auto partition = found == options.end() ? "" : found->value;
  if (found != options.end()) options.erase(found);
  database.set_association({account, line.name, partition}, options);
}

}  // namespace

bool read_dump(const Source& source, Database& database, Notes& notes) {
  const auto lines = lines_of(source.text);
  if (std::ranges::all_of(lines, &std::string::empty, &DumpLine::kind)) return false;
  std::set<std::string> clusters;
  for (const auto& line : lines) {
    if (names_cluster(line)) clusters.insert(text::lower(line.name));
  }
  const auto cluster = choose_cluster(clusters, database, source, notes);

  bool is_ours = true;
  std::string parent = "root";
  for (const auto& line : lines) {
    if (names_cluster(line)) is_ours = text::lower(line.name) == cluster;
    if (line.kind.empty()) {
      notes.add("not-imported", {source.path, line.number}, "this is not a line of a dump",
                "if it is meant, correct it and import again");
    } else if (line.kind == "qos") {
      database.set_qos(line.name, options_of(line));
      database.lists_qos = true;
    } else if (!is_ours) {
      continue;
    } else if (names_cluster(line)) {
      database.set_account(parent = "root", options_of(line));
    } else if (line.kind == "parent") {
      parent = line.name;
    } else if (line.kind == "user") {
      add_user(line, parent, database);
    } else {
      database.set_account(line.name, {{"Parent", parent}});
      database.set_account(line.name, options_of(line));
    }
  }
  return true;
}

}  // namespace cw::import
