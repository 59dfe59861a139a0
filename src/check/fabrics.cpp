// A fabric against its hosts, and what OpenSM is told of it.
#include <map>

#include <fmt/core.h>

#include "cabling/cabling.h"
#include "check/expect.h"
#include "check/rules.h"
#include "diag/suggest.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using cabling::Wiring;
using Names = std::vector<std::string>;

KeyPath at(const Network& network) { return {"networks", network.name, "fabric"}; }

/// The keys that would have to change: {"'k: 7'"}.
Names changes(const fabric::Design& from, const fabric::Design& to) {
  Names keys;
  const auto compare = [&](const char* key, auto before, auto after) {
    if (before == after) return;
    keys.push_back(after == 0 ? fmt::format("no '{}'", key) : fmt::format("'{}: {}'", key, after));
  };
  if (const auto* kns = std::get_if<fabric::KnsDesign>(&from)) {
    const auto& next = std::get<fabric::KnsDesign>(to);
    compare("k", kns->k, next.k);
    compare("n", kns->n, next.n);
    compare("s", kns->s, next.s);
    compare("hosts_per_router", kns->hosts_per_router, next.hosts_per_router);
    compare("radix", kns->radix, next.radix);
    return keys;
  }
  const auto& tree = std::get<fabric::FatTreeDesign>(from);
  const auto& next = std::get<fabric::FatTreeDesign>(to);
  compare("radix", tree.radix, next.radix);
  compare("levels", tree.levels, next.levels);
  compare("oversubscription", tree.oversubscription, next.oversubscription);
  compare("parallel", tree.parallel, next.parallel);
  return tree.hosts == next.hosts ? keys : Names{};
}

bool fits_without_roles(const Wiring& wiring) {
  std::int64_t places = 0;
  for (const auto& host : wiring.hosts) places += host.computes ? host.adapters : 0;
  if (places == 0 || places > fabric::most_lids) return false;
  auto smaller = wiring.design;
  std::visit([&](auto& shape) { shape.hosts = static_cast<int>(places); }, smaller);
  return !obstacle_to(smaller);
}

void check_shape(Review& review, const Wiring& wiring) {
  const auto obstacle = obstacle_to(wiring.design);
  if (!obstacle) return;
  const auto keys = obstacle->nearest ? changes(wiring.design, *obstacle->nearest) : Names{};
  auto fix = keys.empty() ? "change its shape" : "it can with " + text::series(keys);
  if (fits_without_roles(wiring))
    fix +=
        fmt::format("; or keep the roles off it, with 'links: {{{}: none}}'", wiring.network->name);
  review.report("bad-fabric", at(*wiring.network) / key_itself,
                "this fabric cannot be built: " + obstacle->reason, fix);
}

/// `managed` has the network of each manager that has been seen.
void check_managers(Review& review, const Wiring& wiring,
                    std::map<std::string, std::string>& managed) {
  constexpr std::size_t priorities = 16;
  const auto where = at(*wiring.network) / "subnet_managers";
  const auto& network = wiring.network->name;
  if (wiring.managers.empty()) {
    review.report("bad-fabric", where, "no controller is on this fabric, so nothing runs OpenSM",
                  "name its 'subnet_managers'");
  } else if (wiring.managers.size() > priorities) {
    review.report("bad-fabric", where,
                  fmt::format("OpenSM has {} priorities, too few for {} subnet managers",
                              priorities, wiring.managers.size()),
                  "name a master and one or two standbys");
    return;
  }
  const auto known = all_hosts(review.cluster);
  for (const auto& host : wiring.managers) {
    if (!contains(known, host)) {
      review.report("dangling-name", where / host, "there is no host named " + text::quote(host),
                    suggest(host, known, "name a host of a role or a node class"));
    } else if (std::ranges::count(wiring.hosts, host, &cabling::Attachment::host) == 0) {
      review.report("bad-fabric", where / host,
                    fmt::format("{} has no link to {}, so it cannot manage it", host, network),
                    "give it one under 'links', or name another host");
    } else if (const auto [other, is_first] = managed.emplace(host, network); !is_first) {
      review.report(
          "bad-fabric", where / host,
          fmt::format("{} manages {} already, and has one opensm.conf", host, other->second),
          "name another host under 'subnet_managers'");
    }
  }
}

/// OpenSM tries each engine in turn, and then minhop.
void check_engines(Review& review, const KeyPath& where, const std::string& value) {
  const auto engines = text::words(value, ", ");
  const auto unsafe = std::ranges::find_if(engines, [](const std::string& engine) {
    return contains({"minhop", "ftree", "dor"}, engine);
  });
  if (unsafe != engines.end()) {
    review.report("unsafe-routing", where,
                  fmt::format("on a KNS, {} {}", *unsafe,
                              *unsafe == "ftree" ? "leaves most pairs of hosts unreachable"
                                                 : "can form credit loops"),
                  "use 'clusterwright,nue,no_fallback'");
  } else if (!contains(engines, "no_fallback")) {
    review.report("unsafe-routing", where,
                  "if these engines fail OpenSM uses minhop, which forms credit loops on a KNS",
                  "end the list with 'no_fallback'");
  }
}

void check_opensm_settings(Review& review, const Wiring& wiring) {
  constexpr std::size_t longest_value = 900;  // OpenSM reads what is past 1,023 as another line.
  for (const auto& [written, value] : wiring.setup->settings) {
    const auto key = text::lower(written);
    const auto where = at(*wiring.network) / "settings" / written;
    if (contains({"m_key", "sm_key", "sa_key", "cc_key"}, key)) {
      review.report("secret-in-file", where,
                    key + " is a secret, and this file and its output are not",
                    "remove it, and add it to opensm.conf where that is installed");
    } else if (value.empty() || value.size() > longest_value ||
               value.find('#') != std::string::npos) {
      review.report("bad-value", where, "opensm.conf cannot hold this value",
                    fmt::format("write 1 to {} characters, without '#'", longest_value));
    } else if (key == "sm_priority") {
      review.report("modelled-setting", where, "this would give every subnet manager one priority",
                    "remove it, and put 'subnet_managers' in order");
    } else if (key == "routing_engine" && wiring.setup->topology == FabricTopology::kns) {
      check_engines(review, where, value);
    } else if (key == "event_plugin_name" && !contains(text::words(value, ", "), "clusterwright")) {
      review.report("unsafe-routing", where, "this keeps OpenSM from loading our routing engine",
                    fmt::format("write 'clusterwright {}'", text::printable(value)));
    } else if (key == "qos" && wiring.setup->lanes > 1 &&
               !text::equal_ignoring_case(value, "true")) {
      review.report("unsafe-routing", where, "without qos OpenSM maps every path to one lane",
                    "remove it, or set 'lanes: 1'");
    }
  }
}

}  // namespace

void check_fabrics(Review& review) {
  for (const auto& network : review.cluster.networks) {
    if (!network.fabric || network.type == NetworkType::infiniband) continue;
    review.report("bad-fabric", KeyPath{"networks", network.name, "type"},
                  fmt::format("{} has a fabric, but is Ethernet", network.name),
                  "set 'type: infiniband', or remove 'fabric'");
  }
  std::map<std::string, std::string> managed;
  for (const auto& wiring : cabling::fabrics_of(review.cluster)) {
    if (wiring.hosts.empty()) {
      review.report("bad-fabric", at(*wiring.network) / key_itself, "no host is on this fabric",
                    "give some a link to it, or remove 'fabric'");
      continue;
    }
    check_shape(review, wiring);
    check_managers(review, wiring, managed);
    check_opensm_settings(review, wiring);
  }
}

}  // namespace cw::check
