#include "deploy/accounts/records.h"

#include <cmath>

#include "import/database.h"
#include "slurm/syntax.h"
#include "text/text.h"
#include "units/quantity.h"

namespace cw::deploy {
namespace {

using Kind = RecordId::Kind;
using Names = std::vector<std::string>;

// Free text stands last, since it may hold the separator.
constexpr std::string_view qos_columns =
    "Name,Priority,GraceTime,Preempt,PreemptExemptTime,PreemptMode,Flags,UsageThreshold,"
    "UsageFactor,LimitFactor,GrpTRES,GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpJobsAccrue,"
    "GrpSubmitJobs,GrpWall,MaxTRESPerJob,MaxTRESPerNode,MaxTRESMinsPerJob,MaxWall,MaxTRESPerUser,"
    "MaxJobsPerUser,MaxSubmitJobsPerUser,MaxJobsAccruePerUser,MaxTRESPerAccount,MaxJobsPerAccount,"
    "MaxSubmitJobsPerAccount,MaxJobsAccruePerAccount,MinPrioThreshold,MinTRESPerJob,Description";
constexpr std::string_view association_columns =
    "Account,User,Partition,ParentName,Fairshare,Priority,QOS,DefaultQOS,GrpTRES,GrpTRESMins,"
    "GrpTRESRunMins,GrpJobs,GrpJobsAccrue,GrpSubmitJobs,GrpWall,MaxJobs,MaxJobsAccrue,"
    "MaxSubmitJobs,MaxTRESPerJob,MaxTRESPerNode,MaxTRESMinsPerJob,MaxWall,MinPrioThreshold";
constexpr std::string_view account_columns = "Account,Coordinators,Organization,Description";
constexpr std::string_view user_columns = "User,DefaultAccount,AdminLevel";

/// "500G" of memory is "512000M".
std::string amount(const std::string& resource, const std::string& value) {
  const bool is_memory = resource == "mem";
  const auto digits = value.substr(0, value.find_first_not_of("0123456789."));
  const auto suffix = std::string_view("kmgtp").find(text::lower(value.substr(digits.size(), 1)));
  const int power = digits == value || suffix == std::string_view::npos
                        ? 0
                        : static_cast<int>(suffix) + (is_memory ? -1 : 1);
  return fmt::format("{:.0f}{}", parse_number(digits).value_or(0) * std::pow(1024, power),
                     is_memory ? "M" : "");
}

std::string sorted_list(const std::string& value) {
  auto items = text::words(text::lower(value), ", ");
  std::erase(items, "gang");
  std::ranges::sort(items);
  return text::join(items, ",");
}

std::string spelt(const std::string& key, const std::string& value) {
  if (contains({"QOS", "Preempt", "PreemptMode", "Flags"}, key)) return sorted_list(value);
  if (key == "GraceTime" && text::whole_number(value)) return value;
  if (key.ends_with("Wall") || key.ends_with("Time")) {
    const auto time = slurm::read_time(value).value_or(Duration::unlimited());
    if (time.is_unlimited()) return "";
    if (key == "GraceTime") return std::to_string(time.seconds);
    return key.ends_with("Wall") ? slurm::time_value(time) : fmt::format("0:{}", time.seconds);
  }
  if (key.ends_with("Factor") || key == "UsageThreshold")
    return fmt::format("{:g}", parse_number(value).value_or(0));
  if (key == "AdminLevel" && text::lower(value).starts_with("admin")) return "Administrator";
  return key == "Fairshare" && value == "2147483647" ? "parent" : value;
}

void enter(Kind kind, const std::string& key, const std::string& value, Values& values) {
  if (value.empty()) return;
  if (key == "Coordinators") {
    for (const auto& name : text::words(value, ",")) values["Coordinator=" + name] = "yes";
  } else if (key.find("TRES") != std::string::npos) {
    for (const auto& item : text::words(value, ",")) {
      if (const auto parts = text::split(item, '='); parts.size() == 2)
        values[key + '=' + text::lower(parts[0])] = amount(text::lower(parts[0]), parts[1]);
    }
  } else if (const auto text = spelt(key, value);
             !text.empty() && !text::equal_ignoring_case(text, cleared(kind, key))) {
    values[key] = text;
  }
}

void enter_all(const RecordId& id, const Settings& settings, Records& records) {
  auto& values = records[id];
  for (const auto& [key, value] : settings) enter(id.kind, key, value, values);
}

std::vector<Settings> rows_of(const std::string& table, std::string_view columns) {
  const auto keys = text::split(text::replace_all(columns, "ParentName", "Parent"), ',');
  std::vector<Settings> rows;
  for (const auto& line : text::words(table, "\n")) {
    const auto cells = text::split(line, '|');
    if (cells.size() < keys.size()) continue;
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < keys.size(); ++i) row.push_back({keys[i], cells[i]});
    row.back().value = text::join({cells.begin() + std::ssize(keys) - 1, cells.end()}, "|");
  }
  return rows;
}

Settings from(const Settings& row, std::ptrdiff_t first) {
  return {row.begin() + first, row.end()};
}

}  // namespace

std::string to_string(const RecordId& id) {
  if (id.kind == Kind::qos) return "QOS " + id.name;
  if (id.kind == Kind::account) return "account " + id.name;
  return "user " + id.name + (id.account.empty() ? "" : " in " + id.account) +
         (id.partition.empty() ? "" : " for the partition " + id.partition);
}

Records records_in_script(const std::string& script) {
  import::Database database;
  import::Notes unheard;
  import::read_commands({"accounting.sh", script}, database, unheard);
  Records records;
  for (const auto& [name, settings] : database.qos) enter_all({Kind::qos, name}, settings, records);
  for (const auto& [name, settings] : database.accounts)
    enter_all({Kind::account, name}, settings, records);
  for (const auto& [name, settings] : database.users)
    enter_all({Kind::user, name}, settings, records);
  for (const auto& [key, settings] : database.associations) {
    enter_all(key.user.empty() ? RecordId{Kind::account, key.account}
                               : RecordId{Kind::membership, key.user, key.account, key.partition},
              settings, records);
  }
  return records;
}

std::array<Names, 4> table_queries(const std::string& cluster) {
  const auto show = [](Names words, std::string_view columns) {
    words.insert(words.begin(), {"sacctmgr", "--noheader", "--parsable2", "show"});
    words.push_back(fmt::format("format={}", columns));
    return words;
  };
  return {show({"qos"}, qos_columns),
          show({"association", "WOPLimits", "WithRawQOSLevel", "Cluster=" + cluster},
               association_columns),
          show({"account", "WithCoord"}, account_columns),
          show({"user", "Cluster=" + cluster}, user_columns)};
}

Records records_in_tables(const Tables& tables) {
  Records records;
  for (const auto& row : rows_of(tables[0], qos_columns))
    enter_all({Kind::qos, row[0].value}, from(row, 1), records);
  for (const auto& row : rows_of(tables[1], association_columns)) {
    if (row[1].value.empty()) {
      enter_all({Kind::account, row[0].value}, from(row, 3), records);
    } else {
      enter_all({Kind::membership, row[1].value, row[0].value, row[2].value}, from(row, 4),
                records);
      records[{Kind::user, row[1].value}];
    }
  }
  // These two list the other clusters' too.
  for (const auto& [kind, rows] : {std::pair{Kind::account, rows_of(tables[2], account_columns)},
                                   std::pair{Kind::user, rows_of(tables[3], user_columns)}}) {
    for (const auto& row : rows) {
      if (const RecordId id{kind, row[0].value}; records.contains(id))
        enter_all(id, from(row, 1), records);
    }
  }
  return records;
}

bool is_shown(Kind kind, std::string_view key) {
  static const auto of_qos = text::split(qos_columns, ',');
  static const auto of_others =
      text::split(fmt::format("{},{},{},Parent,Coordinator", association_columns, account_columns,
                              user_columns),
                  ',');
  return contains(kind == Kind::qos ? of_qos : of_others, key.substr(0, key.find('=')));
}

std::string_view cleared(Kind kind, std::string_view key) {
  static const std::map<std::string_view, std::string_view> others{
      {"Fairshare", "1"}, {"UsageFactor", "1"}, {"GraceTime", "0"},     {"PreemptMode", "cluster"},
      {"Preempt", ""},    {"QOS", ""},          {"AdminLevel", "None"}, {"Parent", "root"}};
  if (kind == Kind::qos && key == "Priority") return "0";
  return others.contains(key) ? others.at(key) : "-1";
}

}  // namespace cw::deploy
