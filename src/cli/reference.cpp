#include <nlohmann/json.hpp>

#include "cli/completion.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/help_pages.h"
#include "cli/key_view.h"
#include "diag/codes/all.h"
#include "diag/limits/descriptions.h"
#include "diag/limits/records.h"
#include "diag/suggest.h"
#include "handover/result_json.h"
#include "report/table.h"
#include "spec/built_in.h"
#include "spec/describe.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct ReferenceArguments : Arguments {
  std::string key;
  std::string code;
  std::string shell;
  std::function<CommandTable()> table;
};

std::string diagnostics_page() {
  std::string text =
      "# Diagnostics\n\nEvery code, as `clusterwright reference diagnostics` prints it. An error "
      "in the cluster file stops\n`render`, `guide`, `lab` and `deliver`; a warning stops nothing. "
      "Past 50 of one code, the rest are\nonly counted. `clusterwright reference CODE` looks one "
      "up.\n";
  for (const auto& table : code_tables) {
    text += fmt::format("\n## {}\n\n| Code | Severity | Meaning |\n|---|---|---|\n", table.subject);
    for (const auto& code : table.codes)
      text += fmt::format("| `{}` | {} | {} |\n", code.name, name_of(code.severity), code.meaning);
  }
  return text;
}

std::string limits_table(std::string_view title, std::span<const limits::Limit> table) {
  auto text = fmt::format("\n## {}\n\n| Input | Of | At most |\n|---|---|---:|\n", title);
  for (const auto& [input, what, most, unit] : table) {
    text += fmt::format(
        "| {} | {} | {} |\n", input, what,
        unit == limits::Limit::Unit::bytes ? to_string(Bytes{most}) : text::grouped(most));
  }
  return text;
}

std::string limits_page() {
  return "# Limits\n\nEvery limit of size and nesting, as `clusterwright reference limits` prints "
         "it. Input past one is\nrefused, with a message that names it.\n" +
         limits_table("What people write", limits::of_descriptions) +
         limits_table("What programs write", limits::of_records);
}

std::string parts_tables(text::Painter paint) {
  const auto known = [](double figure, std::string text) {
    return report::Cell{figure > 0 ? std::move(text) : "-"};
  };
  const auto teraflops = [&](FlopRate rate) {
    return known(rate.per_second, fmt::format("{:.2f}", rate.per_second / 1e12));
  };
  std::vector<report::Row> cpus;
  for (const auto& cpu : spec::built_in_catalogue().cpus) {
    cpus.push_back({{cpu.name},
                    {cpu.microarchitecture.name},
                    {std::to_string(cpu.cores)},
                    {std::to_string(cpu.threads_per_core)},
                    known(cpu.cores_per_l3, std::to_string(cpu.cores_per_l3)),
                    teraflops(cpu.peak_fp64()),
                    {cpu.microarchitecture.gcc_flags}});
  }
  std::vector<report::Row> gpus;
  for (const auto& gpu : spec::built_in_catalogue().gpus) {
    gpus.push_back({{gpu.name},
                    {gpu.type},
                    {gpu.target},
                    {to_string(gpu.memory) + (gpu.shares_cpu_memory ? ", and the CPU's" : "")},
                    teraflops(gpu.fp64),
                    {gpu.link}});
  }
  return report::table(
             {"CPU", "MICROARCHITECTURE", "CORES", "THREADS", "CORES/L3", "FP64 TFLOPS", "GCC"},
             cpus, paint) +
         '\n' +
         report::table({"GPU", "TYPE", "TARGET", "MEMORY", "FP64 TFLOPS", "LINK"}, gpus, paint);
}

Result<Exit> print_page(const std::string& text, const Arguments& arguments) {
  print(arguments.json ? deliver::text_of({{"text", text}}) : text);
  return Exit::well;
}

std::vector<std::string> all_codes() {
  std::vector<std::string> codes;
  for (const auto& table : code_tables) {
    for (const auto& code : table.codes) codes.emplace_back(code.name);
  }
  return codes;
}

/// Any word that `reference` does not know comes here, so it may be a slip for a topic or a code.
Result<Exit> run_keys(const ReferenceArguments& arguments) {
  if (arguments.key.empty()) return print_page(spec::reference_page(), arguments);
  auto keys = all_keys();
  auto known = arguments.table().top.find("reference")->command_names();
  std::ranges::move(all_codes(), std::back_inserter(known));
  for (const auto& key : keys) known.push_back(key.property.key);
  std::erase_if(keys, [&](const PlacedKey& key) { return !key.answers_to(arguments.key); });
  if (keys.empty()) {
    return failure("there is no key, code or topic {}; {}", text::quote(arguments.key),
                   suggest(text::split(arguments.key, '.').back(), known,
                           "'clusterwright help reference' lists the topics"));
  }
  print(arguments.json ? deliver::text_of({{"keys", json_of(keys)}})
                       : text_of(keys, result_painter()));
  return Exit::well;
}

Result<Exit> run_schema(const Arguments& /*arguments*/) {
  print(spec::json_schema());
  return Exit::well;
}

Result<Exit> run_result_schema(const Arguments& /*arguments*/) {
  print(handover::result_schema());
  return Exit::well;
}

Result<Exit> run_diagnostics(const ReferenceArguments& arguments) {
  const bool wants_all = arguments.code.empty();
  if (wants_all && !arguments.json) return print_page(diagnostics_page(), arguments);
  auto codes = Json::array();
  for (const auto& table : code_tables) {
    for (const auto& [name, severity, meaning] : table.codes) {
      if (!wants_all && name != arguments.code) continue;
      codes.push_back({{"code", name},
                       {"severity", name_of(severity)},
                       {"subject", table.subject},
                       {"meaning", meaning}});
      if (arguments.json) continue;
      print(fmt::format("{} ({}): {}\n", result_painter()(text::Colour::bold, name),
                        name_of(severity), table.subject));
      for (const auto& line : text::wrap(meaning, 78)) print(fmt::format("  {}\n", line));
    }
  }
  if (arguments.json) print_json({{"codes", codes}});
  return Exit::well;
}

Result<Exit> run_parts(const Arguments& arguments) {
  return print_page(parts_tables(arguments.json ? text::Painter{} : result_painter()), arguments);
}

Result<Exit> run_limits(const Arguments& arguments) { return print_page(limits_page(), arguments); }

Result<Exit> run_commands(const ReferenceArguments& arguments) {
  return print_page(commands_page(arguments.table()), arguments);
}

Result<Exit> run_man(const ReferenceArguments& arguments) {
  const auto changes =
      write_output(arguments.output, man_pages(arguments.table()), "clusterwright.1");
  CW_TRY(changes);
  print(arguments.json ? deliver::text_of(json_of_changes(*changes))
                       : summary_of(arguments.output, *changes) + '\n');
  return Exit::well;
}

Result<Exit> run_completion(const ReferenceArguments& arguments) {
  const std::map<std::string, std::string (*)(const Entry&)> writers{
      {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
  return print_page(writers.at(arguments.shell)(arguments.table().top), arguments);
}

void declare_keys(Command reference) {
  auto [command, options] =
      reference.add("keys", run_keys, "Say what a key of the cluster file means, or print them all",
                    "reference partitions");
  command.example("Every key, as Markdown", "clusterwright reference keys > keys.md");
  command.option("KEY", options.key, "Such as max_time or slurm.version [all]").type("NAME");
  command.is_implied();
  options.table = reference.table();
}

void declare_diagnostics(Command reference) {
  auto [command, options] = reference.add("diagnostics", run_diagnostics,
                                          "Say what a diagnostic's code means, or list them all",
                                          "reference unknown-key");
  command.option("CODE", options.code, "As it stands in brackets after a message [all]")
      .type("NAME")
      .one_of(all_codes());
  command.is_implied();
}

void declare_pages_of_commands(Command reference) {
  reference
      .add("commands", run_commands, "Print every command and option, as Markdown",
           "reference commands > commands.md")
      .second.table = reference.table();

  auto [man, man_options] =
      reference.add("man", run_man, "Write the man pages", "reference man -o man1");
  man.output();
  man_options.table = reference.table();

  auto [completion, options] = reference.add("completion", run_completion,
                                             "Print the script that completes commands in a shell",
                                             "reference completion bash > clusterwright.bash");
  completion.option("SHELL", options.shell, "The shell")
      .type("NAME")
      .required()
      .one_of({"bash", "zsh", "fish"});
  options.table = reference.table();
}

}  // namespace

void declare_reference(Command parent) {
  auto reference =
      parent.group("reference", "Look up a key, a diagnostic's code, a part or a limit");
  declare_keys(reference);
  reference.add("schema", run_schema, "Print the cluster file's JSON Schema, for an editor",
                "reference schema > cluster.schema.json");
  reference.add("result-schema", run_result_schema, "Print the JSON Schema of a delivery's result",
                "reference result-schema > result.schema.json");
  declare_diagnostics(reference);
  reference.add("parts", run_parts, "List the CPUs and GPUs of the catalogue", "reference parts");
  reference.add("limits", run_limits, "Print the limits on the size of input, as Markdown",
                "reference limits");
  declare_pages_of_commands(reference);
}

}  // namespace cw::cli
