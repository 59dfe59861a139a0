#include "import/size.h"

#include <set>

#include "hostlist/hostlist.h"
#include "spec/limits.h"
#include "text/prose.h"

namespace cw::import {
namespace {

/// A malformed range names none.
double hosts_in(std::string_view list) {
  double hosts = 0;
  for (const auto& item : hostlist::items(list)) hosts += hostlist::size(item).value_or(0);
  return hosts;
}

/// A list that several lines share is expanded once.
double hosts_of_partitions(const Site& site) {
  std::set<std::string> lists;
  for (const auto* lines : {&site.node_sets, &site.partitions}) {
    for (const auto& line : *lines) lists.insert(value_of(line, "Nodes").value_or(""));
  }
  double hosts = 0;
  for (const auto& list : lists) hosts += hosts_in(list);
  return hosts;
}

/// The hosts on all of the lines, where one with no NodeName is for `otherwise` of them.
double hosts_on(const std::vector<Settings>& lines, double otherwise = 0) {
  double hosts = 0;
  for (const auto& line : lines) {
    const auto list = value_of(line, "NodeName");
    hosts += list ? hosts_in(*list) : otherwise;
  }
  return hosts;
}

template <class Count>
bool is_within(Count count, std::size_t most, const char* what, const char* fix, Notes& notes) {
  if (count <= static_cast<Count>(most)) return true;
  notes.add("unreadable-input", {},
            fmt::format("there are more than {} {}", text::grouped(static_cast<std::int64_t>(most)),
                        what),
            fix);
  return false;
}

}  // namespace

bool fits(const Site& site, Notes& notes) {
  if (notes.has_error()) return false;
  constexpr const char* ranges = "check the ends of the ranges";
  const auto nodes = hosts_on(site.nodes);
  return is_within(nodes, spec::limits::hosts, "nodes", ranges, notes) &&
         is_within(std::max(site.partitions.size(), site.node_sets.size()),
                   spec::limits::partitions, "partitions or node sets",
                   "a cluster file cannot hold so many", notes) &&
         is_within(hosts_of_partitions(site), limits::named_hosts, "hosts in the partitions' lists",
                   ranges, notes) &&
         is_within(hosts_on(site.gres, nodes), limits::named_hosts,
                   "hosts on the lines of gres.conf",
                   "give each line a NodeName, and check the ends of the ranges", notes);
}

bool fits(const Database& database, Notes& notes) {
  constexpr const char* fix = "import without --accounts, or with the QOS alone";
  return !notes.has_error() &&
         is_within(database.associations.size(), limits::associations, "associations", fix,
                   notes) &&
         is_within(std::max(database.users.size(), database.accounts.size()), spec::limits::entries,
                   "users or accounts", fix, notes) &&
         is_within(database.qos.size(), spec::limits::qos, "QOS", "import without --accounts",
                   notes);
}

}  // namespace cw::import
