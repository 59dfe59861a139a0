#include "deliver/fabrics.h"

#include "accept/fabric_checks.h"
#include "fabric/design/ibsim_file.h"
#include "fabric/formats/table_file.h"
#include "generate/fabric/files.h"
#include "generate/opensm/opensm_conf.h"
#include "text/prose.h"

namespace cw::deliver {
namespace {

using accept::Finding;
using accept::Origin;

/// Beyond this the table file passes 150 MB, and ibsim takes minutes.
constexpr std::int64_t most_entries = 5'000'000;

class FabricSteps {
 public:
  FabricSteps(const Cluster& cluster, const cabling::Wiring& wiring, fabric::Fabric fabric,
              const Progress& progress, FabricsDelivery& delivery)
      : cluster_(cluster),
        wiring_(wiring),
        name_(wiring.network->name),
        fabric_(std::move(fabric)),
        graph_(fabric_),
        routing_(route(fabric_, graph_, {wiring.setup->lanes, all_cores()})),
        progress_(progress),
        delivery_(delivery) {}

  Result<> design() {
    for (auto& [name, file] : generate::fabric_files(wiring_.design, fabric_))
      keep(name, std::move(file.content));
    record(Origin::model, "is routed", accept::judge_routing(graph_, routing_));
    if (routing_) delivery_.figures.push_back(figures());

    const auto obstacle = obstacle_to_tables();
    std::string tables;
    if (!obstacle) {
      CW_TRY(write_tables(fabric_, graph_, routing_->tables, [&](std::string_view piece) {
        tables += piece;
        return Result<>();
      }));
    }
    record(Origin::model, "has a sound table file",
           obstacle ? *obstacle
                    : accept::judge_table_file(fabric_, graph_, routing_->tables.lanes, tables));
    if (!obstacle) keep("fabric.lfts", std::move(tables));
    return {};
  }

  void prove(const Result<lab::FabricInstallation>& installation) {
    const auto obstacle =
        installation ? obstacle_to_tables() : accept::not_run(installation.error().message);
    const auto findings = obstacle ? accept::FabricFindings{*obstacle, *obstacle, *obstacle}
                                   : simulate(*installation);
    record(Origin::lab, "comes up under OpenSM", findings.boot);
    record(Origin::lab, "has sound tables in its switches", findings.soundness);
    if (wants_our_engine()) record(Origin::lab, "is routed by our engine", findings.agreement);
  }

 private:
  [[nodiscard]] handover::Fabric figures() const {
    const auto& verdict = routing_->verdict;
    handover::Fabric figures{.network = name_,
                             .topology = routing_->topology,
                             .shape = routing_->shape,
                             .engine = routing_->engine,
                             .hosts = graph_.hosts(),
                             .switches = graph_.switches(),
                             .lanes = verdict.lanes,
                             .pairs_by_hops = verdict.pairs_by_hops,
                             .picture = generate::drawing(wiring_.design, fabric_)};
    if (const auto ratio = figures_of(wiring_.design).oversubscription;
        ratio > 1 && routing_->topology == "fat-tree")
      figures.oversubscription = ratio;
    std::map<std::int64_t, std::int64_t> links_by_load;
    for (const auto link : graph_.links()) ++links_by_load[verdict.loads[link]];
    for (const auto& [routes, links] : links_by_load) figures.loads.push_back({routes, links});
    return figures;
  }

  [[nodiscard]] std::optional<Finding> obstacle_to_tables() const {
    if (!routing_) return accept::not_run("the fabric could not be routed");
    const auto entries = std::ssize(graph_.endpoints()) * graph_.switches();
    if (entries <= most_entries) return std::nullopt;
    return accept::not_run(fmt::format(
        "the fabric's tables have {} entries, and deliver writes and simulates up to {}",
        text::grouped(entries), text::grouped(most_entries)));
  }

  [[nodiscard]] bool wants_our_engine() const {
    const auto engines = value_of(wiring_.setup->settings, "routing_engine");
    return !engines || engines->starts_with("clusterwright");
  }

  accept::FabricFindings simulate(const lab::FabricInstallation& installation) {
    progress_(fmt::format("lab: starting fabric {} in ibsim", name_));
    const auto run = lab::simulate_fabric(
        installation, {ibsim_file(fabric_), ibsim_options(fabric_),
                       generate::opensm_conf(cluster_, wiring_, wiring_.managers.front()),
                       wiring_.setup->lanes > 1});
    const auto folder = fmt::format("lab/fabric-{}/", name_);
    delivery_.files[folder + "opensm.conf"] = {run.opensm_conf};
    delivery_.files[folder + "opensm.log"] = {run.log};
    if (run.failure.empty()) {
      delivery_.files[folder + "ibnetdiscover.txt"] = {run.capture};
      delivery_.files[folder + "dump_fts.txt"] = {run.tables};
    }
    return accept::judge_fabric_run(run, routing_->tables);
  }

  void keep(std::string_view file, std::string content) {
    delivery_.files[fmt::format("fabric/{}/{}", name_, file)] = {std::move(content)};
  }

  void record(Origin origin, std::string_view claim, Finding finding) {
    const auto name = fmt::format("fabric {} {}", name_, claim);
    if (finding.status != accept::Status::not_run)
      progress_(fmt::format("{}: {}", name_of(finding.status), name));
    delivery_.checks.push_back({std::move(finding), "fabric", name, origin});
  }

  const Cluster& cluster_;
  const cabling::Wiring& wiring_;
  std::string name_;
  fabric::Fabric fabric_;
  fabric::Graph graph_;
  Result<fabric::Routing> routing_;
  const Progress& progress_;
  FabricsDelivery& delivery_;
};

}  // namespace

Result<FabricsDelivery> deliver_fabrics(const Cluster& cluster, const Options& options,
                                        const Progress& progress) {
  FabricsDelivery delivery;
  for (const auto& wiring : cabling::fabrics_of(cluster)) {
    auto fabric = cabling::build(wiring);
    CW_TRY(fabric);
    FabricSteps steps(cluster, wiring, std::move(*fabric), progress, delivery);
    CW_TRY(steps.design());
    steps.prove(options.use_lab ? lab::find_fabric_installation() : failure("--no-lab was given"));
  }
  return delivery;
}

}  // namespace cw::deliver
