#include "deploy/queue.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "hostlist/hostlist.h"
#include "text/text.h"
#include "units/quantity.h"

namespace cw::deploy {
namespace {

/// "1500M", "62.50G".
std::int64_t mib_in(std::string_view size) {
  const auto power =
      size.empty() ? std::string_view::npos : std::string_view("MGTP").find(size.back());
  if (power == std::string_view::npos) return 0;
  size.remove_suffix(1);
  return std::llround(parse_number(size).value_or(0) * std::pow(1024, power));
}

/// squeue does not say whether `least` is for a CPU or a node, but the job's totals show it:
/// "cpu=5,mem=1500M,node=1". With memory for each GPU, neither fits.
void read_memory(std::string_view least, std::string_view resources, Job& job) {
  std::map<std::string, std::string> totals;
  for (const auto& item : text::words(resources, ",")) {
    if (const auto parts = text::split(item, '='); parts.size() == 2) totals[parts[0]] = parts[1];
  }
  const auto each = mib_in(least);
  const auto is_for_each = [&](const char* resource) {
    return each * text::whole_number(totals[resource]).value_or(0) == mib_in(totals["mem"]);
  };
  if (!is_for_each("node") && !is_for_each("cpu")) return;
  job.memory_mib = each;
  job.memory_is_per_cpu = !is_for_each("node");
}

}  // namespace

std::vector<std::string> queue_query() {
  constexpr const char* format =
      "--Format=JobArrayID:|,State:|,UserName:|,Account:|,Partition:|,QOS:|,NodeList:|,"
      "TimeLimit:|,NumNodes:|,NumCPUs:|,tres-per-node:|,Reason:|,MinMemory:|,tres-alloc:|";
  return {"squeue", "--all", "--noheader", "--noconvert", format};
}

std::vector<Job> read_queue(std::string_view output) {
  std::vector<Job> jobs;
  for (const auto& line : text::words(output, "\n")) {
    auto cells = text::split(line, '|');
    if (cells.size() < 12) continue;
    for (auto& cell : cells) {
      if (cell == "(null)" || cell == "N/A") cell.clear();
    }
    auto& job = jobs.emplace_back(
        Job{cells[0], cells[1] == "PENDING", cells[2], cells[3], cells[4], cells[5],
            hostlist::expand(cells[6]).value_or(std::vector<std::string>{}), cells[11]});
    const auto add = [&](const char* option, const std::string& value) {
      if (!value.empty()) job.arguments.push_back(option + value);
    };
    const auto gres = text::replace_all(text::replace_all(cells[10], "gres:", ""), "gres/", "");
    add("--partition=", job.partition);
    add("--account=", job.account);
    add("--qos=", job.qos);
    if (text::made_of(cells[7], ":-") && cells[7].find(':') != std::string::npos)
      add("--time=", cells[7]);
    if (cells[8] != "1" || !gres.empty()) add("--nodes=", cells[8]);
    add("--ntasks=", cells[9]);
    add("--gres=", gres);
    if (job.waits && cells.size() >= 14) read_memory(cells[12], cells[13], job);
  }
  return jobs;
}

std::vector<std::string> jobs_on(const std::vector<Job>& jobs,
                                 const std::vector<std::string>& hosts) {
  std::vector<std::string> ids;
  for (const auto& job : jobs) {
    if (!job.waits && std::ranges::find_first_of(job.hosts, hosts) != job.hosts.end())
      ids.push_back(job.id);
  }
  return ids;
}

}  // namespace cw::deploy
