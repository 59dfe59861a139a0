#include "guide/guide.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "report/book.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

Json json_of(const guide::Example& example) {
  Json json{{"page", example.page}, {"command", example.command}};
  if (!example.script.empty()) json["script"] = report::markdown_folder + script_path(example);
  if (const auto& promise = example.promise) {
    json["partition"] = promise->partition;
    json["nodes"] = promise->nodes;
    json["cpus"] = promise->cpus;
    json["mem_mb"] = promise->memory_mib ? Json(*promise->memory_mib) : Json();
    json["gpus"] = promise->gpus;
    json["time_limit_min"] = promise->time.is_unlimited() ? Json() : Json(promise->time.minutes());
  }
  return json;
}

/// A site that runs an old Slurm has settings that stop a newer one, and is no less real for that.
bool is_describable(const deliver::Design& design) {
  return design.cluster &&
         std::ranges::all_of(design.diagnostics.sorted(), [](const Diagnostic& each) {
           return each.code.severity() != Severity::error || each.code.name() == "retired-setting";
         });
}

Result<Exit> run_guide(const Arguments& arguments) {
  const auto design = load(arguments);
  CW_TRY(design);
  if (!is_describable(*design)) return refuse(*design, arguments);
  if (design->diagnostics.has_errors())
    warn("the file has settings that its Slurm has retired; they do not bear on the guide");

  const auto guide = guide::write_guide(design->inventory.value());
  const os::Path directory = arguments.output;
  const auto changes = write_output(directory, guide.files, report::mkdocs_file);
  CW_TRY(changes);

  const auto site = (directory / report::html_folder / "index.html").string();
  const auto mkdocs = (directory / report::mkdocs_file).string();
  if (arguments.json) {
    auto examples = Json::array();
    for (const auto& example : guide.examples) examples.push_back(json_of(example));
    Json json{{"site", site}, {"mkdocs", mkdocs}, {"pages", guide.pages}, {"examples", examples}};
    json.update(json_of_changes(*changes));
    json["diagnostics"] = deliver::json_of(design->diagnostics, design->file);
    print_json(json);
    return Exit::well;
  }
  print(fmt::format("{}: {}\n  to read:    {}\n  for MkDocs: {}\n", arguments.output,
                    guide::summary(guide), site, mkdocs));
  if (const auto unsaid = guide::keys_left_unsaid(*design->cluster); !unsaid.empty())
    note(fmt::format("the guide would say more with {} under 'guide'", text::series(unsaid)));
  return Exit::well;
}

}  // namespace

void declare_guide(Command parent) {
  auto command =
      parent.add("guide", run_guide, "Write the site's user guide", "guide cluster.yaml -o guide")
          .first;
  command.spec();
  command.output();
  command.slurm_version();
}

}  // namespace cw::cli
