#include "generate/render.h"

#include <map>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "deploy/playbook.h"
#include "generate/layers.h"
#include "hostlist/hostlist.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

/// A file that many hosts have takes one line, and so does the playbook.
void list(std::string_view verb, const std::vector<std::string>& paths) {
  const auto hosts_layer = generate::layer::of_host("");
  std::map<std::string, std::vector<std::string>> hosts_with;
  const auto is_playbooks = [](const std::string& path) { return path.starts_with("ansible/"); };
  if (const auto count = std::ranges::count_if(paths, is_playbooks); count > 0)
    print(fmt::format("{:<8}ansible/ ({})\n", verb, text::count(count, "file")));
  for (const auto& path : paths) {
    if (is_playbooks(path)) continue;
    if (path.starts_with(hosts_layer)) {
      const auto rest = path.find('/', hosts_layer.size());
      hosts_with[path.substr(std::min(rest, path.size()))].push_back(
          path.substr(hosts_layer.size(), rest - hosts_layer.size()));
    } else {
      print(fmt::format("{:<8}{}\n", verb, path));
    }
  }
  for (const auto& [path, hosts] : hosts_with)
    print(fmt::format("{:<8}{}{}{}\n", verb, hosts_layer, hostlist::fold(hosts), path));
}

Result<Exit> run_render(const Arguments& arguments) {
  const auto design = load(arguments);
  CW_TRY(design);
  const auto* cluster = design->sound();
  if (cluster == nullptr) return refuse(*design, arguments);

  const auto files = deploy::render_with_playbook(*design->inventory);
  const auto changes = write_output(arguments.output, files, generate::path::slurm_conf);
  CW_TRY(changes);
  if (!files.contains(generate::path::hosts))
    note("no network has a subnet, so there is no hosts file");

  if (arguments.json) {
    auto json = json_of_changes(*changes);
    json["diagnostics"] = json_of(design->diagnostics, design->file);
    print_json(json);
    return Exit::well;
  }
  list("wrote", changes->written);
  list("removed", changes->removed);
  print(fmt::format("{}, for Slurm {}\n", summary_of(arguments.output, *changes),
                    to_string(cluster->slurm.version)));
  return Exit::well;
}

}  // namespace

void declare_render(Command parent) {
  auto command = parent
                     .add("render", run_render, "Write the configuration of every machine",
                          "render cluster.yaml -o config")
                     .first;
  command.spec();
  command.output();
  command.slurm_version();
}

}  // namespace cw::cli
