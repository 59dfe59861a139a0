#include "guide/pages/pages.h"
#include "guide/wording.h"

namespace cw::guide {
namespace {

void shared(Chapter& page, const Facts& facts) {
  const auto& servers = facts.cluster.roles.storage;
  if (servers.description.empty()) return;
  auto text = sentence(servers.description);
  if (servers.hosts.size() > 1) text += markup("It has {} servers.", std::ssize(servers.hosts));
  page.section("Shared storage");
  page.paragraph(text);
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
}

}  // namespace

void write_storage(Chapter& page, const Facts& facts) {
  page.prose(facts.text.pages.storage);
  shared(page, facts);
  local(page, facts);
}

}  // namespace cw::guide
