// What `sacctmgr show` prints for QOS, associations, accounts and users, with or without -P, and as
// a spreadsheet saves that.
#include <charconv>
#include <cmath>

#include "import/database.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;
using slurm::Scope;

struct Row {
  int number = 0;
  Names cells;  ///< With their indents, by which `tree` shows parents.
};

/// A spreadsheet puts quotes round a cell that holds the delimiter, and doubles any inside it.
Names delimited(std::string_view line, char delimiter) {
  Names cells;
  for (bool more = true; more;) {
    auto close = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    while (close < line.size() && line.substr(close).starts_with(R"("")"))
      close = line.find('"', close + 2);
    const bool quoted =
        close < line.size() && (close + 1 == line.size() || line[close + 1] == delimiter);
    const auto end = quoted ? close + 1 : std::min(line.find(delimiter), line.size());
    cells.push_back(quoted ? text::replace_all(line.substr(1, close - 1), R"("")", "\"")
                           : std::string(line.substr(0, end)));
    more = end < line.size();
    line.remove_prefix(more ? end + 1 : end);
  }
  return cells;
}

struct Table {
  Names columns;  ///< As `in_full` can take them.
  std::vector<std::pair<std::size_t, std::size_t>>
      spans;  ///< Empty if `delimiter` parts the cells.
  char delimiter = '|';
  std::vector<Row> rows;

  [[nodiscard]] bool has(std::string_view key) const {
    return std::ranges::any_of(columns, [&](const std::string& column) {
      return in_full(Scope::association, {column}).key == key;
    });
  }

  [[nodiscard]] bool has_a_subject() const { return has("Name") || has("Account") || has("User"); }

  [[nodiscard]] Names cells_of(const std::string& line) const {
    if (spans.empty()) return delimited(line, delimiter);
    Names cells;
    for (const auto& [start, width] : spans)
      cells.push_back(start < line.size() ? line.substr(start, width) : "");
    return cells;
  }
};

/// The database's own numbering.
bool is_bookkeeping(const std::string& column) {
  return contains({"", "id", "lft", "rgt", "parid", "parentid", "lineage"}, text::lower(column));
}

bool is_known(const std::string& column) {
  const auto knows = [name = text::lower(column)](Scope scope) {
    return in_full(scope, {name}).key != name;
  };
  return knows(Scope::qos) || knows(Scope::association);
}

/// Undoes a spreadsheet's "1.0" or "1E+03" for a whole number. False if the value is not of its
/// column's kind.
bool restore(Option& option) {
  const auto& key = option.key;
  if (contains({"Description", "Organization", "Comment"}, key)) return true;
  const bool is_factor = key.ends_with("Factor") || key == "UsageThreshold";
  const bool is_count = key == "Priority" || key.find("Jobs") != std::string::npos ||
                        (key == "Fairshare" && option.value != "parent");
  if (!is_factor && !is_count)
    return std::ranges::all_of(option.value, [](char c) { return c >= ' ' && c <= '~'; });
  double number = 0;
  const std::string_view text = option.value;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || !std::isfinite(number)) return false;
  if (is_count) option.value = fmt::format("{:.0f}", number);
  return is_factor || number == std::floor(number);
}

bool is_rule(std::string_view line) {
  return line.find("--") != std::string_view::npos &&
         line.find_first_not_of("- ") == std::string_view::npos;
}

/// The table that `line` is the head of, if it is one.
std::optional<Table> table_under(const std::string& line, const std::string& next) {
  if (line.starts_with('#') || line.find('=') != std::string::npos) return std::nullopt;
  Table table;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    if (line.find(delimiter) != std::string::npos) table.delimiter = delimiter;
  }
  for (auto start = is_rule(next) ? next.find('-') : std::string::npos;
       start != std::string::npos;) {
    const auto end = std::min(next.find(' ', start), next.size());
    table.spans.emplace_back(start, end - start);
    start = next.find('-', end);
  }
  for (const auto& cell : table.cells_of(line))
    table.columns.push_back(text::replace_all(cell, " ", ""));
  const auto known = std::ranges::count_if(table.columns, is_known);
  const bool mostly_known = known >= 2 && known * 2 > std::ssize(table.columns);
  return (mostly_known || !table.spans.empty()) && table.has_a_subject() ? std::optional(table)
                                                                         : std::nullopt;
}

std::vector<Table> tables_of(std::string_view text) {
  std::vector<Table> tables;
  const auto lines = text::split(std::string(text) + '\n', '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    if (auto table = table_under(lines[i], lines[i + 1])) {
      tables.push_back(std::move(*table));
    } else if (!tables.empty() && !is_rule(lines[i]) &&
               lines[i].find_first_not_of("|,;\" \t") != std::string::npos) {
      tables.back().rows.push_back({static_cast<int>(i + 1), tables.back().cells_of(lines[i])});
    }
  }
  return tables;
}

class TableReader {
 public:
  TableReader(const Table& table, const Source& source, Database& database, Notes& notes)
      : table_(&table),
        source_(&source),
        database_(&database),
        notes_(&notes),
        scope_(table.has("Name") && !table.has("Account") && !table.has("User")
                   ? Scope::qos
                   : Scope::association) {}

  void read() {
    mention_unknown_columns();
    mention_totals();
    if (table_->rows.empty())
      notes_->add("not-imported", {source_->path}, "a table has a head and no rows",
                  "check that the file was saved whole");
    std::set<std::string> clusters;
    for (const auto& row : table_->rows) {
      if (is_data(row)) clusters.insert(text::lower(text::trim(cell(row, "Cluster"))));
    }
    clusters.erase("");
    cluster_ = choose_cluster(clusters, *database_, *source_, *notes_);
    for (const auto& row : table_->rows) {
      if (is_data(row)) add(row);
    }
    database_->lists_qos |= scope_ == Scope::qos;
    if (scope_ == Scope::association && table_->has("User") && !table_->has("Parent") &&
        !saw_indent_ && table_->has("Fairshare")) {
      notes_->add("import-assumption", {source_->path},
                  "the table does not show the accounts' parents, so they are put under root",
                  "add 'tree' to the command, or use 'sacctmgr dump CLUSTER'");
    }
  }

 private:
  void mention_unknown_columns() const {
    auto unknown = table_->columns;
    std::erase_if(unknown, [](const std::string& column) {
      return is_known(column) || is_bookkeeping(column);
    });
    if (unknown.empty()) return;
    notes_->add("not-imported", {source_->path},
                "no setting is known for the column " + text::series(unknown),
                "if it is one of sacctmgr's options, add it to the 'settings' of each QOS, account "
                "or user");
  }

  /// A spreadsheet's sums, under the last row. sacctmgr would give a QOS of that name its mode.
  [[nodiscard]] bool is_totals(const Row& row) const {
    const auto label = text::lower(text::trim(row.cells.front()));
    return &row == &table_->rows.back() && text::trim(cell(row, "PreemptMode")).empty() &&
           contains({"total", "totals", "total:", "grand total", "sum"}, label);
  }

  void mention_totals() const {
    if (table_->rows.empty() || !is_totals(table_->rows.back())) return;
    notes_->add("import-assumption", {source_->path, table_->rows.back().number},
                "the last row is taken for a spreadsheet's totals, and is left out",
                "if it is a record, move it higher in the table");
  }

  /// A shell's prompt or a title between tables is not.
  [[nodiscard]] bool is_data(const Row& row) const {
    if (is_totals(row)) return false;
    if (table_->spans.empty()) return row.cells.size() > 1;
    const auto first = text::trim(row.cells.front());
    return text::made_of(first, "_-.@+") &&
           text::join(row.cells, " ").find("sacctmgr") == std::string::npos;
  }

  [[nodiscard]] std::string cell(const Row& row, std::string_view key) const {
    for (std::size_t i = 0; i < std::min(row.cells.size(), table_->columns.size()); ++i) {
      if (in_full(scope_, {table_->columns[i]}).key == key) return row.cells[i];
    }
    return {};
  }

  /// Nothing if the row is damaged. A limit or a name that is only half there must not pass for
  /// whole.
  [[nodiscard]] std::optional<std::vector<Option>> options_in(const Row& row) const {
    const Place place{source_->path, row.number};
    if (row.cells.size() != table_->columns.size()) {
      notes_->add("unreadable-input", place,
                  fmt::format("the row has {} cells and the head {}", row.cells.size(),
                              table_->columns.size()),
                  "save the output of 'sacctmgr -P show' as it is");
      return std::nullopt;
    }
    std::vector<Option> options;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto& column = table_->columns[i];
      const std::string value(text::trim(row.cells[i]));
      if (value.empty() || !is_known(column)) continue;
      auto option = in_full(scope_, {column, value});
      if (!table_->spans.empty() && value.ends_with('+') && option.key != "Description" &&
          option.key != "Organization") {
        notes_->add("unreadable-input", place,
                    fmt::format("sacctmgr has cut {} short, to {}", column, text::quote(value)),
                    "run it again with -P, which prints every value whole");
        return std::nullopt;
      }
      if (!restore(option)) {
        notes_->add("unreadable-input", place,
                    fmt::format("sacctmgr does not print {} under {}", text::quote(value), column),
                    "save the output of 'sacctmgr -P show' as it is");
        return std::nullopt;
      }
      options.push_back(std::move(option));
    }
    return options;
  }

  void add(const Row& row) {
    auto options = notes_->has_error() ? std::nullopt : options_in(row);
    if (!options) return;
    const auto take = [&](std::string_view key) {
      const auto found = std::ranges::find(*options, key, &Option::key);
      auto value = found == options->end() ? "" : found->value;
      if (found != options->end()) options->erase(found);
      return value;
    };
    if (const auto cluster = text::lower(take("Cluster")); !cluster.empty() && cluster != cluster_)
      return;
    const auto name = take("Name");
    const AssociationKey key{take("Account"), take("User"), take("Partition")};
    if (scope_ == Scope::qos ? name.empty() : key == AssociationKey{}) {
      notes_->add("not-imported", {source_->path, row.number},
                  "the row names no QOS, account or user", "save sacctmgr's output as it is");
    } else if (scope_ == Scope::qos) {
      database_->set_qos(name, *options);
    } else if (key.user.empty()) {
      add_account(key.account, cell(row, "Account"), *options);
    } else if (key.account.empty()) {
      database_->set_user(key.user, *options);
    } else {
      for (const auto* of_account : {"Parent", "Description", "Organization"}) take(of_account);
      if (!value_of(database_->users[key.user], "DefaultAccount"))
        database_->unknown_defaults.insert(key.user);
      database_->set_association(key, *options);
    }
  }

  /// `tree` aligns names to the left and indents each by its depth, starting from root.
  void add_account(const std::string& name, const std::string& shown,
                   const std::vector<Option>& options) {
    const auto depth = shown.find_first_not_of(' ');
    if (depth == 0 && name == "root") ancestors_ = {name};
    if (depth > 0 && depth <= ancestors_.size()) {
      ancestors_.resize(depth);
      database_->set_account(name, {{"Parent", ancestors_.back()}});
      ancestors_.push_back(name);
      saw_indent_ = true;
    }
    database_->set_account(name, options);
  }

  const Table* table_;
  const Source* source_;
  Database* database_;
  Notes* notes_;
  Scope scope_;
  std::string cluster_;
  Names ancestors_;
  bool saw_indent_ = false;
};

}  // namespace

bool read_tables(const Source& source, Database& database, Notes& notes) {
  const auto tables = tables_of(source.text);
  for (const auto& table : tables) TableReader(table, source, database, notes).read();
  return !tables.empty();
}

}  // namespace cw::import
