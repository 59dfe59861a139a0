#include "deliver/description.h"

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "hostlist/hostlist.h"
#include "os/clock.h"
#include "os/digest.h"
#include "report/book.h"

namespace cw::deliver {
namespace {

using handover::Enclosure;

handover::NodeGroup group_of(const NodeClass& nodes) {
  const auto model = guide::cpu_name(nodes.cpu);
  return {.name = nodes.name,
          .hosts = hostlist::fold(nodes.hosts),
          .nodes = std::ssize(nodes.hosts),
          .cpu = model.empty() ? "" : fmt::format("{} × {}", nodes.cpu.sockets, model),
          .cores = nodes.cores(),
          .memory = nodes.memory == unstated_memory ? "" : guide::rough_size(nodes.memory.mib()),
          .gpus = guide::gpus_in(nodes)};
}

handover::Description describe(const Design& design) {
  const guide::Facts facts(design.inventory.value());
  const auto& cluster = facts.cluster;
  handover::Description description{.name = cluster.name,
                                    .title = facts.title,
                                    .description = cluster.description,
                                    .slurm_version = to_string(cluster.slurm.version),
                                    .nodes = design.totals.nodes,
                                    .cores = design.totals.cores,
                                    .gpus = design.totals.gpus,
                                    .partitions = std::ssize(cluster.partitions),
                                    .picture = draw_cluster(facts),
                                    .file = design_copy,
                                    .sha256 = os::sha256(design.source)};
  std::ranges::transform(cluster.nodes, std::back_inserter(description.classes), group_of);
  return description;
}

/// The files of `tree` under `prefix`. The tree itself is written at `root`.
Enclosure folder_of(const char* title, const os::FileTree& tree, const std::string& prefix,
                    const std::string& root = "") {
  constexpr std::int64_t most_listed = 60;
  Enclosure folder{title, root + prefix};
  for (auto file = tree.lower_bound(prefix); file != tree.end() && file->first.starts_with(prefix);
       ++file) {
    if (folder.count++ < most_listed) folder.files.push_back(file->first.substr(prefix.size()));
  }
  return folder;
}

}  // namespace

handover::Dossier begin_dossier(const Design& design) {
  handover::Dossier dossier{to_string(os::today()), "Clusterwright " CW_VERSION, describe(design)};
  for (const auto& each : design.diagnostics.sorted()) {
    dossier.diagnostics.push_back({std::string(each.code.name()),
                                   std::string(name_of(each.code.severity())), each.span.line,
                                   each.message, each.fix});
  }
  return dossier;
}

std::vector<Enclosure> enclosures_of(const os::FileTree& config, const os::FileTree& rest) {
  std::vector<Enclosure> all{
      {"The user guide", fmt::format("guide/{}index.html", report::html_folder)},
      {"The cluster file", design_copy}};
  if (rest.contains("queue/index.html")) all.push_back({"The queue in detail", "queue/index.html"});
  for (auto folder : {folder_of("Rendered for every machine", config, "common/", "config/"),
                      folder_of("Rendered for each role", config, "roles/", "config/"),
                      folder_of("Rendered for each node class", config, "classes/", "config/"),
                      folder_of("Rendered for single hosts", config, "hosts/", "config/"),
                      folder_of("The playbook", config, "ansible/", "config/"),
                      folder_of("Cable lists and routing tables", rest, "fabric/"),
                      folder_of("Outputs of the tests in the lab", rest, "acceptance/"),
                      folder_of("The lab's logs", rest, "lab/")}) {
    if (folder.count > 0) all.push_back(std::move(folder));
  }
  all.push_back({"All of this report, as data", "result.json"});
  return all;
}

}  // namespace cw::deliver
