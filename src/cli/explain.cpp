#include "explain/explain.h"

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "diag/print.h"
#include "hostlist/hostlist.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct ExplainArguments : Arguments {
  std::string script;
  std::string user;
  std::vector<std::string> words;
  bool has_separator = false;  ///< Whether `--` stood before `words`.
};

using slurm::Decision;
using slurm::Outcome;

constexpr const char* command_line = "<arguments>";

struct Question {
  explain::Job job;
  std::string script_file;
};

Result<Question> read_question(const ExplainArguments& arguments, SlurmVersion version) {
  Question question{{.arguments = arguments.words, .user = arguments.user}, arguments.script};
  if (question.script_file.empty()) {
    // Any word after sbatch's options is its script. One that is not here only stands in for it.
    const auto named = explain::script_named_by(arguments.words, version);
    if (named && os::exists(*named)) question.script_file = *named;
    if (named && !os::exists(*named))
      warn(fmt::format("there is no script {}, so only the options before it count",
                       text::quote(*named)));
  }
  if (question.script_file.empty()) return question;
  const auto script = read_job_script(question.script_file);
  CW_TRY(script);
  question.job.script = *script;
  return question;
}

Json figures_of(const Decision& decision) {
  const auto& grant = decision.grant;
  const auto if_runs = [&](const auto& value) { return decision.runs() ? Json(value) : Json(); };
  const auto if_taken = [&](const std::string& name) {
    return decision.outcome == Outcome::rejected || name.empty() ? Json() : Json(name);
  };
  return {
      {"partition", if_taken(decision.partition)},
      {"nodes", if_runs(grant.nodes)},
      {"cpus", if_runs(grant.cpus)},
      {"mem_mb", if_runs(grant.memory_mib)},
      {"gpus", if_runs(grant.gpus)},
      {"time_limit_min", decision.time_limit_minutes ? Json(*decision.time_limit_minutes) : Json()},
      {"billing", if_runs(grant.billing)},
      {"hosts", if_runs(hostlist::fold(grant.hosts))},
      {"account", if_taken(decision.ticket.account)},
      {"qos", if_taken(decision.ticket.qos)}};
}

Diagnostics those_in_script(const Diagnostics& all, bool in_script) {
  Diagnostics some;
  for (const auto& each : all.sorted()) {
    if (explain::is_in_script(each) == in_script) some.add(each);
  }
  return some;
}

/// The answer gives the reason, so the diagnostic that shows its place need not.
Diagnostics without_reason(const Diagnostics& all, const Decision& decision) {
  if (decision.runs()) return all;
  Diagnostics brief;
  for (auto each : all.sorted()) {
    const auto& why = decision.objection.why;
    if (each.message == why) each.message = "the job is refused for this";
    if (each.message.ends_with(": " + why))
      each.message.resize(each.message.size() - why.size() - 2);
    brief.add(std::move(each));
  }
  return brief;
}

Json json_of(const explain::Explanation& explanation, const Question& question,
             const deliver::Design& design) {
  const auto& decision = explanation.decision;
  Json json{{"outcome", name_of(decision.outcome)}};
  json.update(figures_of(decision));
  json["reason"] = decision.runs() ? Json() : Json(decision.objection.why);
  json["suggestions"] = Json::array();
  for (const auto& remedy : explanation.remedies) {
    Json suggestion{{"change", remedy.change}, {"arguments", remedy.arguments}};
    suggestion.update(figures_of(remedy.decision));
    json["suggestions"].push_back(suggestion);
  }
  json["options_without_effect"] = explanation.without_effect;
  json["diagnostics"] =
      deliver::json_of(those_in_script(explanation.diagnostics, false), command_line);
  for (const auto& each :
       deliver::json_of(those_in_script(explanation.diagnostics, true), question.script_file))
    json["diagnostics"].push_back(each);
  json["cluster_errors"] = design.diagnostics.count(Severity::error);
  return json;
}

std::string holding(const Decision& decision) {
  const auto& grant = decision.grant;
  std::vector<std::string> parts{text::count(grant.nodes, "node"), text::count(grant.cpus, "CPU")};
  if (grant.memory_mib > 0) parts.push_back(slurm::say_mib(grant.memory_mib));
  if (grant.gpus > 0) parts.push_back(text::count(grant.gpus, "GPU"));
  return fmt::format("{} in partition {}, {}", text::series(parts), decision.partition,
                     decision.time_limit_minutes
                         ? "for up to " + slurm::say_minutes(*decision.time_limit_minutes)
                         : "with no time limit");
}

void print_answer(const explain::Explanation& explanation, const Question& question) {
  const auto& decision = explanation.decision;
  const auto row = [](std::string_view label, const std::string& text) {
    print(fmt::format("  {:<11}{}\n", label, text::printable(text)));
  };
  print(fmt::format("{}: {}\n",
                    result_painter()(decision.runs() ? text::Colour::green : text::Colour::red,
                                     std::string(name_of(decision.outcome))),
                    text::printable(decision.runs() ? holding(decision) : decision.objection.why)));
  if (decision.runs()) {
    row("nodes", hostlist::fold(decision.grant.hosts) + ", if the cluster is idle");
    row("billing", fmt::format("{} for each hour{}", decision.grant.billing,
                               question.job.user.empty() || decision.ticket.account.empty()
                                   ? ""
                                   : fmt::format(", to account {} under QOS {}",
                                                 decision.ticket.account, decision.ticket.qos)));
    if (!decision.job.array.empty()) row("array", "the figures are for each task");
  }
  if (!decision.objection.slurm_says.empty()) row("Slurm says", decision.objection.slurm_says);
  for (const auto& remedy : explanation.remedies)
    row("instead", fmt::format("{}: {}", remedy.change, holding(remedy.decision)));
  if (!explanation.without_effect.empty())
    row("no effect", text::join(explanation.without_effect, " "));
}

Result<Exit> run_explain(const ExplainArguments& arguments) {
  if (arguments.script.empty() && !arguments.has_separator)
    return failure("give a job script, or -- and then the arguments of sbatch");
  const auto design = load_runnable(arguments);
  CW_TRY(design);

  const auto question = read_question(arguments, design->cluster->slurm.version);
  CW_TRY(question);
  const Inventory inventory(*design->cluster);
  const explain::Adviser adviser(inventory);
  const auto explanation = adviser.explain(question->job);
  if (arguments.json) {
    print_json(json_of(explanation, *question, *design));
  } else {
    const auto diagnostics = without_reason(explanation.diagnostics, explanation.decision);
    show_diagnostics(those_in_script(diagnostics, false), command_line,
                     text::join(arguments.words, " "));
    show_diagnostics(those_in_script(diagnostics, true), question->script_file,
                     question->job.script.value_or(""));
    print_answer(explanation, *question);
  }
  return explanation.decision.runs() ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_explain(Command parent) {
  auto [command, options] =
      parent.add("explain", run_explain, "Say what Slurm will do with a job, and why",
                 "explain cluster.yaml -- -p gpu --gpus=2 --mem=200G");
  command.example("A script, as one user would submit it",
                  "clusterwright explain cluster.yaml job.sh --user researcher");
  command.spec();
  command
      .option("SCRIPT", options.script,
              "A job script; or, after --, the arguments of sbatch, salloc or srun")
      .type("FILE");
  command.option("--user", options.user, "Who submits it [someone with access]");
  command.slurm_version();
  command.takes_rest(options.words, options.has_separator);
}

}  // namespace cw::cli
