// Each kind of host lets in what the file configures, and nothing else.
#include "accept/derive.h"
#include "lab/subjects/access.h"
#include "model/firewall.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::accept {
namespace {

/// Prints those of the ports that the host $0 prohibits. One with no listener merely refuses.
constexpr const char* knock = R"sh(
for port; do
  case $(timeout 10 bash -c 'exec 3<>"/dev/tcp/$0/$1"' "$0" "$port" 2>&1 || echo "status $?") in
  *'No route to host'* | *'status 124') echo "$port" ;;
  esac &
done
wait
)sh";

/// No service of a cluster has it.
constexpr int unused_port = 9;

bool lets_in(const std::vector<Opening>& openings, const AddressRange& source, int port) {
  return std::ranges::any_of(openings, [&](const Opening& opening) {
    return opening.protocol != Protocol::udp && without({source}, opening.from).empty() &&
           std::ranges::any_of(opening.ports, [&](PortRange range) {
             return range.first <= port && port <= range.last;
           });
  });
}

/// The ends of each range that the host opens, with what each is for.
std::map<int, std::string> ports_to_try(const std::vector<Opening>& openings) {
  std::map<int, std::string> ports{{unused_port, "unused"}};
  for (const auto& opening : openings) {
    for (const auto& range : opening.ports) {
      for (const int port : {range.first, range.last}) ports.emplace(port, opening.purpose);
    }
  }
  return ports;
}

/// Gives how many ports the firewall of `host` lets `caller` reach.
Result<int> compare_ports(const Scheduler& scheduler, const std::string& caller,
                          const std::string& host, const std::vector<Opening>& openings,
                          Comparison& comparison) {
  const auto& addresses = scheduler.lab().status().addresses;
  if (!addresses.contains(caller) || !addresses.contains(host))
    return failure("the lab was started from another policy");
  const auto source = parse_address_range(addresses.at(caller)).value();
  os::Words words{"env", "-u", "BASH_ENV", "LC_ALL=C", "sh", "-c", knock, addresses.at(host)};
  const auto ports = ports_to_try(openings);
  for (const auto& [port, purpose] : ports) words.push_back(std::to_string(port));
  const auto said = scheduler.ask(words, caller);
  CW_TRY(said);
  const auto prohibited = text::words(*said);
  for (const auto& [port, purpose] : ports) {
    const bool reached = !contains(prohibited, std::to_string(port));
    if (reached != lets_in(openings, source, port))
      comparison.add(fmt::format("port {} ({}) is {} to {}", port, purpose,
                                 reached ? "open" : "closed", caller));
  }
  return static_cast<int>(std::ssize(ports) - std::ssize(prohibited));
}

Finding check_firewall(const Site& site, const Scheduler& scheduler, const std::string& host) {
  const auto& status = scheduler.lab().status();
  std::vector<std::string> callers;
  const auto peer = std::ranges::find_if(status.addresses, [&](const auto& entry) {
    return entry.first != host && !own_host(site.cluster, entry.first).empty();
  });
  if (peer != status.addresses.end()) callers.push_back(peer->first);
  for (const auto& visitor : lab::visitors_of(site.cluster)) {
    if (visitor.network.empty() && !visitor.address.is_ipv6) callers.push_back(visitor.host);
  }
  const auto openings = openings_of(site.inventory, host);
  Comparison comparison;
  std::vector<std::string> evidence;
  for (const auto& caller : callers) {
    const auto reached = compare_ports(scheduler, caller, host, openings, comparison);
    if (!reached) return failed("{}", reached.error().message);
    evidence.push_back(fmt::format("{} from {}", *reached, caller));
  }
  return comparison.finding("of the ports tried, it lets in " + text::series(evidence));
}

}  // namespace

LabChecks firewall_checks(const Site& site) {
  const auto& cluster = site.cluster;
  if (!has_firewall(cluster)) return {};
  std::vector<std::string> hosts{login_hosts(cluster).front(), controller_host(cluster)};
  if (!parse_address(accounting_host(cluster))) hosts.push_back(accounting_host(cluster));
  if (!cluster.roles.portal.hosts.empty()) hosts.push_back(cluster.roles.portal.hosts.front());
  if (const auto nodes = site.nodes(); !nodes.empty()) hosts.emplace_back(nodes.front().name);
  LabChecks checks;
  for (auto host = hosts.begin(); host != hosts.end(); ++host) {
    if (std::find(hosts.begin(), host, *host) != host) continue;
    checks.push_back(
        needing("firewall", {fmt::format("the firewall of {} opens only its ports", *host),
                             [&site, name = *host](Scheduler& scheduler) {
                               return check_firewall(site, scheduler, name);
                             },
                             false}));
  }
  return checks;
}

}  // namespace cw::accept
