#include "guide/pages/resources.h"

#include <map>

#include "guide/wording.h"
#include "text/text.h"

namespace cw::guide {
namespace {

/// Slurm gives these a meaning. That of any other is the site's own.
const char* meaning_of(std::string_view resource) {
  if (resource == "shard") return "An equal part of a GPU, which other jobs use at the same time";
  return resource == "mps" ? "A part of a GPU's cores, through NVIDIA's Multi-Process Service" : "";
}

std::string request_name(const slurm::NodeGres& gres) {
  return gres.type.empty() ? gres.name : gres.name + ":" + gres.type;
}

}  // namespace

void other_resources(Chapter& page, const Facts& facts) {
  std::map<std::pair<std::string, std::int64_t>, std::vector<const NodeClass*>> holders;
  for (const auto& type : facts.adviser.controller().types) {
    if (!type.in_service) continue;
    for (const auto& gres : type.gres) {
      if (gres.name != "gpu" && gres.count > 0)
        holders[{request_name(gres), gres.count}].push_back(type.source);
    }
  }
  if (holders.empty()) return;
  std::vector<Cells> rows;
  rows.reserve(holders.size());
  for (const auto& [resource, classes] : holders) {
    const auto& [name, count] = resource;
    rows.push_back({code(name), meaning_of(name.substr(0, name.find(':'))), count,
                    listed(class_names(classes)), listed(facts.queues_with(classes))});
  }
  page.section("Other resources");
  page.say("Ask for these by name and number on each node, as in {}.",
           code("--gres=" + holders.begin()->first.first + ":1"));
  page.table({"Resource", "Each is", "On each node", "Classes", "Partitions"}, rows);
}

void licences(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  std::string first;
  for (const auto& item : text::words(value_of(facts.settings, "Licenses").value_or(""), ",;")) {
    const auto fields = text::words(item, ":*");
    if (fields.empty()) continue;
    if (rows.empty()) first = fields.front();
    rows.push_back(
        {code(fields.front()), fields.size() > 1 ? text::whole_number(fields[1]).value_or(0) : 1});
  }
  if (rows.empty()) return;
  page.section("Licensed software");
  page.say(
      "Slurm counts these licences. Add a line such as {} to any script, and the job waits until "
      "that many are free.",
      code("#SBATCH --licenses=" + first + ":1"));
  page.table({"Licence", "For all jobs together"}, rows);
  page.say("To see how many are in use:");
  page.query("scontrol show licenses");
}

}  // namespace cw::guide
