#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "model/transports.h"

namespace cw::guide {
namespace {

using Transports = std::vector<Transport>;

Cells path_cells(const Transport& transport) {
  const auto& connection = transport.connection;
  const Link cables{.count = connection.cables, .speed = connection.speed};
  const bool several = connection.cables > 1 && connection.speed != DataRate{};
  return {network_name(*connection.network),
          transport.wire == Wire::infiniband ? "RDMA" : name_of(transport.wire), cabling(cables),
          several ? to_string(connection.total_speed()) : "",
          several && connection.is_bonded() ? to_string(connection.speed) : ""};
}

void paths(Chapter& page, const Facts& facts, const Transports& transports) {
  page.section("The path between nodes");
  page.table({"Class", "Network", "MPI travels by", "Links per node", "In all", "For one stream"},
             by_class(facts, [&](const NodeClass& nodes) {
               const auto* transport = transport_of(transports, nodes);
               return transport == nullptr ? Cells{} : path_cells(*transport);
             }));
  page.say("Within a node, ranks talk through shared memory.");
  const auto is_bonded = [](const Transport& each) { return each.connection.is_bonded(); };
  if (std::ranges::none_of(transports, is_bonded)) return;
  page.say(
      "A node's links are bonded with LACP, which shares out connections and not packets. One "
      "stream, such as one `scp` or one pair of ranks, therefore gets the speed of one member "
      "link. It takes several at once to fill the bond.");
}

void settings(Chapter& page, const Facts& facts, const Transports& transports) {
  const auto any = [&](auto holds) { return std::ranges::any_of(transports, holds); };
  const bool gpus = any([](const Transport& each) { return each.nodes->gpu_devices() > 0; });
  page.section("What is set for you");
  page.say(
      "MPI{} already set up for each node's network{}, so a job script needs no settings for {}.",
      gpus ? " and NCCL are" : " is", gpus ? " and GPUs" : "", gpus ? "them" : "it");
  if (any([](const Transport& each) { return each.tcp.empty(); })) {
    page.say(
        "If RDMA cannot start, a job stops with an error and does not crawl along over TCP. Please "
        "report that to {}, with the job's ID.",
        support_contact(facts));
  }
  page.warning(
      markup(
          "Do not copy a `UCX_TLS` line from another site. It overrides this cluster's settings, "
          "and drops every transport that it does not name.") +=
      markup("{}", !any(&Transport::has_rdma)
                       ? markup("One without `tcp` leaves ranks on different nodes no path at all.")
                   : gpus ? markup("Without the one for GPU memory, a program that hands a GPU "
                                   "buffer to MPI crashes.")
                          : ""));
  page.say("To see the path that a job took, set these before you start its ranks:");
  std::string lines = any(&Transport::through_ucx) ? "export UCX_LOG_LEVEL=info"
                                                   : "export OMPI_MCA_btl_base_verbose=30";
  page.listing(lines + (gpus ? "\nexport NCCL_DEBUG=INFO" : ""));
}

}  // namespace

void write_network(Chapter& page, const Facts& facts) {
  page.prose(facts.text.pages.network);
  const auto transports = intended_transports(facts.inventory);
  if (transports.empty() || totals_of(facts.shares).nodes < 2) return;
  paths(page, facts, transports);
  if (configures_mpi(facts.cluster)) settings(page, facts, transports);
}

}  // namespace cw::guide
