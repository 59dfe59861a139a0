#include "model/storage.h"

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "text/prose.h"

namespace cw::guide {
namespace {

Markdown purpose(const FileSystem& system) {
  if (!system.description.empty()) return system.description;
  constexpr std::array usual{"Source code, scripts and other small files",
                             "Data sets, results and checkpoints", "Software for everyone",
                             "Data that many jobs read and none writes"};
  return usual.at(static_cast<std::size_t>(system.use));
}

Markdown quota(const FileSystem& system) {
  if (!system.quota) return {};
  std::vector<Markdown> limits;
  if (system.quota->size) limits.emplace_back(to_string(*system.quota->size));
  if (system.quota->files) limits.emplace_back(text::count(*system.quota->files, "file"));
  return markup("{} per {}", report::series(limits),
                system.quota->per == QuotaHolder::user ? "user" : "group");
}

Markdown purge_warning(const FileSystem& system) {
  if (!system.purge) return {};
  const auto& by = system.purge->by;
  const bool reads_count = by.empty() || contains(by, "accessed");
  return markup("A file in {} is deleted, without notice, once it has not been {} for {}.",
                code(system.path), reads_count ? "read or written" : "written",
                spoken(system.purge->after)) +=
         by.empty() || contains(by, "changed")
             ? ""
             : markup("Its own date counts, so unpack old archives with `tar --touch`.");
}

Markdown remarks(const Facts& facts, const FileSystem& system) {
  Markdown text;
  std::vector<std::string> having;
  for (const NodeClass& nodes : facts.classes) {
    if (std::ranges::count(mounts_of(facts.cluster, nodes), &system, &Mount::system) > 0)
      having.push_back(nodes.name);
  }
  if (having.size() < facts.classes.size())
    text += having.empty() ? markup("Jobs do not see it.")
                           : markup("Of the nodes, only {} see it.", names(having));
  if (system.read_only) text += "Jobs cannot write to it.";
  if (!system.copy_of.empty())
    text += markup("It is a copy of {}, refreshed every hour.", code(system.copy_of));
  if (system.local_cache)
    text += "Nodes keep what they read on their own disks, so a second read is faster.";
  if (system.rdma) text += "Nodes reach it by RDMA.";
  if (system.gpudirect)
    text +=
        "With GPUDirect Storage (cuFile), a GPU reads it without passing through the CPU's memory.";
  return text.empty() ? text : markup("{}: {}", code(system.path), text);
}

void file_systems(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  std::vector<Markdown> notes;
  Markdown warnings;
  for (const auto& system : file_systems_of(facts.cluster)) {
    const auto* backed_up = !system.backed_up ? "" : *system.backed_up ? "yes" : "no";
    rows.push_back({code(system.path), purpose(system), to_string(system.type),
                    part_size(system.size.value_or(Bytes{})), quota(system),
                    system.purge ? spoken(system.purge->after) : "", backed_up});
    notes.push_back(remarks(facts, system));
    warnings += purge_warning(system);
  }
  page.table({"Path", "For", "Type", "Size", "Quota", "Purged after", "Backed up"}, rows);
  page.bullets(notes);
  page.warning(warnings);
}

void shared(Chapter& page, const Facts& facts) {
  const auto& servers = facts.cluster.roles.storage;
  if (servers.description.empty() && file_systems_of(facts.cluster).empty()) return;
  auto text = sentence(servers.description);
  if (!text.empty() && servers.hosts.size() > 1)
    text += markup("There are {} servers.", std::ssize(servers.hosts));
  page.section("Shared storage");
  page.paragraph(text);
  file_systems(page, facts);
  page.say(
      "Nodes reach shared storage over the network, so a job gets no more from it than its node's "
      "link carries, and shares the servers with everyone else. A few large files are much cheaper "
      "than many small ones.");
}

void local(Chapter& page, const Facts& facts) {
  const auto rows = by_class(facts, [](const NodeClass& nodes) -> Cells {
    const auto& disk = nodes.scratch;
    if (disk.size.count == 0) return {};
    return {code(disk.path), part_size(disk.size), disk.medium};
  });
  if (rows.empty()) return;
  page.section("Local disks");
  page.table({"Class", "Path", "Size per node", "Medium"}, rows);
  page.say(
      "Use the local disk for temporary files, and for input that a job reads many times: copy "
      "that there as the job starts. No other node can see it, and you may not reach it once the "
      "job is over, so copy results back before the script ends.");
  if (has_job_scratch(facts.cluster))
    page.say(
        "Each job has a directory of its own there, `$TMPDIR`, which is deleted when the job "
        "ends.");
  const auto limit = facts.cluster.storage ? facts.cluster.storage->staging : std::nullopt;
  if (!limit) return;
  page.subsection("Staging a data set");
  page.say(
      "For input that several of your jobs read, this copies it to the node once, and prints where "
      "it is:");
  page.listing("data=$(clusterwright node stage /path/to/data)\n./my_program \"$data\"");
  page.say(
      "Later jobs on that node get the same read-only copy, or a new one if the original has "
      "changed. You can keep {} on each node; copies that no job is using make way for new ones.",
      to_string(*limit));
}

}  // namespace

void write_storage(Chapter& page, const Facts& facts) {
  if (!file_systems_of(facts.cluster).empty() || std::ranges::any_of(facts.classes, has_scratch))
    page.say("Where you keep a file decides which machines see it, how fast, and for how long.");
  page.prose(facts.text.pages.storage);
  shared(page, facts);
  local(page, facts);
}

}  // namespace cw::guide
