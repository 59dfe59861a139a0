#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "cli/workload_input.h"
#include "diag/limits/records.h"
#include "lab/target.h"
#include "os/clock.h"
#include "os/gzip.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "usage/tables.h"

namespace cw::cli {
namespace {

struct UsageArguments : Arguments {
  std::string period;
  std::string start;
  std::string end;
  std::string by;
  std::vector<std::string> accounts;
  std::string sacct;
  std::string dates;
  std::string lab;
  bool csv = false;
};

Result<Date> date_option(const char* name, const std::string& text) {
  const auto date = parse_date(text);
  if (!date) return failure("{} {}: {}", name, text::quote(text), date.error().message);
  return *date;
}

Result<usage::Period> period_between(const UsageArguments& arguments, Date today) {
  const auto start = date_option("--start", arguments.start);
  CW_TRY(start);
  const auto end = arguments.end.empty() ? Date::from_days(today.days() + 1)
                                         : date_option("--end", arguments.end);
  CW_TRY(end);
  if (*end <= *start)
    return failure("the period has no days: it stops at the midnight that begins {}",
                   to_string(*end));
  return usage::Period{*start, *end};
}

/// A file is taken whole unless a period is asked for.
Result<std::optional<usage::Period>> period_of(const UsageArguments& arguments,
                                               const Cluster& cluster, Date today) {
  if (!arguments.start.empty()) return period_between(arguments, today);
  if (arguments.period.empty() && !arguments.sacct.empty()) return std::nullopt;
  return usage::parse_period(arguments.period.empty() ? "current" : arguments.period,
                             charging_of(cluster).period, today);
}

Result<std::string> ask_slurm(const UsageArguments& arguments, const Cluster& cluster,
                              const usage::Period& period, Date today) {
  if (!slurm::uses_database(cluster))
    return failure("the cluster keeps no accounting database; give sacct's output with --sacct");
  if (period.start > today) return failure("the period {} has not begun", to_string(period));
  const auto target = lab::Target::find(cluster.name, arguments.lab);
  if (!target) return failure("{}; or give sacct's output with --sacct", target.error().message);
  say("reading the jobs from " + target->name());
  return target->output_of(usage::sacct_query(period, today), Duration::from_minutes(30));
}

usage::Breakdown breakdown_of(const UsageArguments& arguments) {
  using enum usage::Breakdown;
  if (arguments.by.empty()) return none;
  return arguments.by == "user" ? user : partition;
}

Json json_of(Json object, const usage::Use& use, bool has_rates) {
  object.update(Json{{"jobs", use.jobs},
                     {"cpu_hours", use.cpu_hours},
                     {"gpu_hours", use.gpu_hours},
                     {"memory_gib_hours", use.memory_gib_hours},
                     {"node_hours", use.node_hours},
                     {"charge", has_rates ? Json(use.charge) : Json()}});
  return object;
}

Json json_of(const usage::AccountUse& line, bool has_rates, const std::string& by) {
  auto json = json_of({{"name", line.name},
                       {"pi", line.pi},
                       {"agreement", line.agreement.reference},
                       {"bill_to", line.agreement.bill_to},
                       {"billed", line.billed},
                       {"allocation", Json::object()}},
                      line.use, has_rates);
  for (const auto& [what, used, allowed] : line.allocation)
    json["allocation"][std::string(what)] = {{"used", used}, {"allowed", allowed}};
  if (by.empty()) return json;
  auto& parts = json[by + "s"] = Json::array();
  for (const auto& [name, use] : line.parts)
    parts.push_back(json_of({{"name", name}}, use, has_rates));
  return json;
}

void print_statement(const UsageArguments& arguments, const Cluster& cluster,
                     const std::optional<usage::Period>& period, const usage::Statement& statement,
                     bool is_complete) {
  const auto& currency = charging_of(cluster).currency;
  if (arguments.csv) return print(statement_csv(statement, currency, period, arguments.by));
  if (!arguments.json) {
    return print(fmt::format("Use of {}, {}\n\n{}", cluster.name,
                             period ? to_string(*period) : "by all the jobs given",
                             statement_table(statement, currency, result_painter())));
  }
  auto accounts = Json::array();
  for (const auto& line : statement.accounts)
    accounts.push_back(json_of(line, statement.has_rates, arguments.by));
  print_json({{"cluster", cluster.name},
              {"start", period ? Json(to_string(period->start)) : Json()},
              {"end", period ? Json(to_string(period->end)) : Json()},
              {"currency", currency},
              {"complete", is_complete},
              {"accounts", accounts},
              {"total", json_of(Json::object(), statement.total, statement.has_rates)},
              {"warnings", statement.warnings}});
}

Result<Exit> run_usage(const UsageArguments& arguments) {
  if (arguments.csv && arguments.json) return failure("--csv and --json exclude each other");
  const auto design = load(arguments);
  CW_TRY(design);
  const auto* cluster = design->sound();
  if (cluster == nullptr) return refuse(*design, arguments);
  const auto today = os::today();
  const auto period = period_of(arguments, *cluster, today);
  CW_TRY(period);

  const auto& file = arguments.sacct;
  const auto text = file.empty()
                        ? ask_slurm(arguments, *cluster, period->value_or(usage::Period{}), today)
                        : os::read_unpacked(input_path(file), limits::trace_bytes);
  CW_TRY(text);
  const auto source = file.empty() ? "sacct" : input_name(file);
  const auto history =
      usage::read_history(*text, {*period, date_order(arguments.dates), os::wall_clock});
  if (!history) return failure("{}: {}", source, history.error().message);
  auto statement = usage::make_statement(slurm::Directory(*cluster), *history,
                                         {*period, breakdown_of(arguments), arguments.accounts});
  CW_TRY(statement);

  for (const auto& [why, rows, line] : history->unread) {
    statement->warnings.push_back(fmt::format("the figures lack {} of {}, from line {}: {}",
                                              text::count(rows, "row"), source, line, why));
  }
  print_statement(arguments, *cluster, *period, *statement, history->unread.empty());
  std::ranges::for_each(statement->warnings, warn);
  return history->unread.empty() ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_usage(Command parent) {
  auto [command, options] = parent.add("usage", run_usage, "Show what each account used and owes",
                                       "usage cluster.yaml --period last --csv");
  command.spec();
  const auto period =
      command
          .option("--period", options.period,
                  "2026-11, 2026-Q4, 2026, last or current [current; or all of a file]")
          .type("PERIOD");
  const auto start = command.option("--start", options.start, "The first day of any other period")
                         .type("DATE")
                         .excludes(period);
  command.option("--end", options.end, "The day after its last, as for sreport [tomorrow]")
      .type("DATE")
      .needs(start);
  command.option("--account", options.accounts, "Only this account and those beneath it")
      .type("NAME")
      .with_commas();
  command.option("--by", options.by, "Break each account down").one_of({"user", "partition"});
  command.flag("--csv", options.csv, "Print CSV for a spreadsheet");
  const auto file =
      command
          .option("--sacct,--trace", options.sacct,
                  "sacct's output, plain or gzipped; - for standard input [ask Slurm]")
          .type("FILE");
  dates_option(command, options.dates).needs(file);
  command.option("--lab", options.lab, "Ask the Slurm of this lab").type("NAME").excludes(file);
}

}  // namespace cw::cli
