// MPI's transports, and the limit on locked memory.
#include "diag/codes/mpi.h"

#include <map>

#include <fmt/core.h>

#include "check/expect.h"
#include "check/rules.h"
#include "model/mpi.h"
#include "model/mpi_settings.h"
#include "model/ucx_transports.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using Transports = std::vector<Transport>;

void check_ucx_tls(Review& review, const KeyPath& where, const std::string& value,
                   const Transports& affected) {
  const auto harms = harms_of(value, affected);
  for (const auto& [code, message, fix] : harms) review.report(code, where, message, fix);
  const auto reach = reach_of(value);
  if (!reach.unknown.empty()) {
    review.report({mpi_codes, "ucx-transport-list"}, where,
                  "UCX has no transport " + text::quote(reach.unknown.front()),
                  "'ucx_info -d' lists a node's transports");
  } else if (reach.is_list && harms.empty()) {
    review.report({mpi_codes, "ucx-transport-list"}, where,
                  "a list drops every transport that it does not name, on any node added later",
                  "remove it, or name what to leave out, as in '^tcp'");
  }
}

/// Whether an MCA list such as "self,tcp" or "^openib" lets a component be used.
bool allows(std::string_view list, std::string_view component) {
  return contains(text::words(list, "^, "), component) != list.starts_with('^');
}

void check_library_choices(Review& review, const KeyPath& here, const MpiChoices& choices,
                           const Transports& affected) {
  const auto stated = [](const Settings& all, const char* key) {
    return value_of(all, key).value_or("");
  };
  const auto rdma = std::ranges::find_if(affected, &Transport::has_rdma);
  const auto slow = [&](const KeyPath& where, std::string_view library) {
    review.report({mpi_codes, "slow-transport"}, where,
                  fmt::format("this keeps {} off {}", library, name_of(rdma->wire)),
                  "remove it; to fall back only when RDMA fails, set 'tcp_fallback: true'");
  };
  const auto pml = stated(choices.open_mpi, "pml");
  if (rdma != affected.end() && !pml.empty() && !allows(pml, "ucx") && !allows(pml, "cm"))
    slow(here / "open_mpi" / "pml", "Open MPI");
  if (rdma != affected.end() && stated(choices.nccl, "NCCL_IB_DISABLE") == "1")
    slow(here / "nccl" / "NCCL_IB_DISABLE", "NCCL");

  const auto btl = stated(choices.open_mpi, "btl");
  const auto needs_btl = [](const Transport& each) { return !each.through_ucx; };
  if (btl.empty() || std::ranges::none_of(affected, needs_btl)) return;
  for (const auto* component : {"self", "tcp"}) {
    if (allows(btl, component)) continue;
    review.report({mpi_codes, "no-mpi-path"}, here / "open_mpi" / "btl",
                  fmt::format("without RDMA, Open MPI cannot do without '{}'", component),
                  "remove the setting, or let it allow 'self', 'vader' and 'tcp'");
  }
}

void check_network_choice(Review& review, const KeyPath& here, const MpiChoices& choices,
                          const Transports& affected) {
  const bool is_named = !choices.network.empty();
  const auto* network =
      is_named ? expect_network(review, choices.network, here / "network") : nullptr;
  if (is_named && network == nullptr) return;
  const auto uses_it = [&](const Transport& each) { return each.connection.network == network; };
  if (network != nullptr && std::ranges::none_of(affected, uses_it)) {
    review.report("no-effect", here / "network",
                  "none of these nodes has a cable to " + text::quote(network->name),
                  "choose a network that they are on, or correct their 'links'");
  }
  if (!choices.adapters.empty() && std::ranges::none_of(affected, &Transport::has_rdma)) {
    review.report("no-effect", here / "adapters", "these nodes' MPI has no network with RDMA",
                  "remove the adapters, or set 'roce: true' on their Ethernet");
  }
}

void check_choices(Review& review, const KeyPath& here, const MpiChoices& choices,
                   Transports affected) {
  check_network_choice(review, here, choices, affected);
  check_library_choices(review, here, choices, affected);
  for (const auto& [key, value] : choices.ucx) {
    if (key.size() + 1 + value.size() <= longest_ucx_line) continue;
    review.report("over-limit", here / "ucx" / key,
                  fmt::format("UCX reads only {} characters of a line", longest_ucx_line),
                  "shorten the value");
  }
  const auto tls = value_of(choices.ucx, "UCX_TLS");
  if (!tls) return;
  std::erase_if(affected, [&](const Transport& each) {
    return setting_of(mpi_settings_of(review.cluster, each).ucx, "UCX_TLS") != tls;
  });
  check_ucx_tls(review, here / "ucx" / "UCX_TLS", *tls, affected);
}

void check_stated(Review& review, const MpiSetup& mpi, const Transports& transports) {
  check_choices(review, {"mpi"}, mpi, transports);
  for (const auto& own : mpi.nodes) {
    const KeyPath here{"mpi", "nodes", own.name};
    if (const auto* nodes = expect_class(review, own.name, here / key_itself))
      check_choices(review, here, own, {*transport_of(transports, *nodes)});
  }
}

/// Readers paste what the guide shows, and the environment overrides ucx.conf.
void check_advice(Review& review, const Transports& transports) {
  const auto& pages = review.cluster.guide.pages;
  for (const auto& [key, page] : {std::pair{"network", &pages.network},
                                  {"jobs", &pages.jobs},
                                  {"software", &pages.software},
                                  {"performance", &pages.performance}}) {
    for (const auto& value : ucx_tls_in(*page)) {
      for (const auto& harm : harms_of(value, transports))
        review.report({mpi_codes, "harmful-ucx-setting"}, {"guide", "pages", key}, harm.message,
                      harm.fix);
    }
  }
}

void check_mixed_partitions(Review& review, const Transports& transports) {
  std::map<const NodeClass*, const Transport*> by_class;
  for (const auto& transport : transports) by_class[transport.nodes] = &transport;
  for (const auto& partition : review.cluster.partitions) {
    if (partition.max_nodes == 1) continue;
    std::map<bool, const Transport*> by_rdma;
    for (const auto& share : review.inventory.shares(partition))
      by_rdma.emplace(by_class.at(share.node_class)->has_rdma(), by_class.at(share.node_class));
    if (by_rdma.size() < 2) continue;
    review.report(
        {mpi_codes, "slow-transport"}, at(partition) / "nodes",
        fmt::format("a job that spans {} and {} falls from {} to TCP",
                    text::quote(by_rdma[true]->nodes->name),
                    text::quote(by_rdma[false]->nodes->name), name_of(by_rdma[true]->wire)),
        "give each its own partition, or set 'max_nodes: 1'");
  }
}

/// UCX's own ucx.conf holds what Grace and A64FX need to register memory and to choose protocols.
void check_replaced_tuning(Review& review, const Transports& transports) {
  if (ucx_directory(review.cluster) != packaged_ucx_directory) return;
  for (const auto& transport : transports) {
    const auto& nodes = *transport.nodes;
    if (nodes.cpu.family() != Architecture::aarch64 || !transport.has_rdma()) continue;
    return review.report(
        {mpi_codes, "ucx-tuning-replaced"}, at(nodes) / "cpu",
        "recent releases of UCX tune themselves for Arm in the file that ours replaces",
        "keep both with 'mpi: {ucx_directory: /etc/ucx/site}'");
  }
}

void check_locked_memory(Review& review) {
  const auto& cluster = review.cluster;
  const auto& passed = cluster.slurm.settings;
  const auto says = [&](const char* key, const char* limit) {
    return has_option(passed, key, limit);
  };
  constexpr auto listed = "PropagateResourceLimits";
  constexpr auto excepted = "PropagateResourceLimitsExcept";
  KeyPath where{"slurm", "settings"};
  if (value_of(passed, listed)) {
    if (!says(listed, "MEMLOCK") && !says(listed, "ALL")) return;
    where.emplace_back(listed);
  } else if (value_of(passed, excepted)) {
    if (says(excepted, "MEMLOCK") || says(excepted, "ALL")) return;
    where.emplace_back(excepted);
  } else if (configures_mpi(cluster)) {
    return;
  }
  review.report({mpi_codes, "locked-memory-propagated"}, where,
                "jobs get the limit on locked memory of the shell that submits them, often 64 KiB",
                "set 'PropagateResourceLimitsExcept: MEMLOCK' and no 'PropagateResourceLimits'");
}

}  // namespace

void check_mpi(Review& review) {
  const auto transports = transports_of_all(review.inventory);
  if (review.cluster.mpi) check_stated(review, *review.cluster.mpi, transports);
  check_advice(review, transports);
  if (std::ranges::none_of(transports, &Transport::has_rdma)) return;
  check_mixed_partitions(review, transports);
  check_locked_memory(review);
  if (configures_mpi(review.cluster)) check_replaced_tuning(review, transports);
}

}  // namespace cw::check
