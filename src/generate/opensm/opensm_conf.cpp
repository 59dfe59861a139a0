#include "generate/opensm/opensm_conf.h"

#include "generate/banner.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::generate {
namespace {

/// Settings under the reason for them.
struct Paragraph {
  std::string reason;
  Settings settings;
};

Paragraph election(std::int64_t rank) {
  constexpr int highest_priority = 15;
  return {rank == 0
              ? "This is the master. The standby with the highest priority takes over from it."
              : "This is a standby. It gives way to any manager with a higher priority.",
          {{"sm_priority", std::to_string(highest_priority - rank)}}};
}

Paragraph engines(const FabricSetup& setup) {
  const bool is_kns = setup.topology == FabricTopology::kns;
  return {
      fmt::format("Our engine is in libclusterwright.so. If that is missing or declines, {}",
                  is_kns ? "nue routes without credit loops. On a KNS ftree loses most pairs of "
                           "hosts, and minhop, which no_fallback rules out, deadlocks."
                         : "ftree routes an intact tree and nue a broken one. no_fallback rules "
                           "out minhop, which can deadlock."),
      {{"event_plugin_name", "clusterwright"},
       {"routing_engine", fmt::format("clusterwright,{}nue,no_fallback", is_kns ? "" : "ftree,")}}};
}

Paragraph lanes(int count) {
  constexpr int service_levels = 16;
  std::vector<std::string> map(service_levels, "0");
  std::vector<std::string> weights;
  for (int lane = 0; lane < count; ++lane) {
    map[lane] = std::to_string(lane);
    weights.push_back(fmt::format("{}:64", lane));
  }
  return {
      "Routing gives each path a service level, which is its lane on every link. The lanes "
      "share a link equally. Programs must take the level from the path record.",
      {{"event_plugin_options", fmt::format("--clusterwright-vls={}", count)},
       {"nue_max_num_vls", std::to_string(count)},
       {"qos", "TRUE"},
       {"qos_sl2vl", text::join(map, ",")},
       {"qos_high_limit", "0"},
       {"qos_vlarb_high", "0:0"},
       {"qos_vlarb_low", text::join(weights, ",")}}};
}

/// OpenSM takes anything but TRUE in capitals for false.
std::string spelt(const std::string& value) {
  if (text::equal_ignoring_case(value, "true")) return "TRUE";
  return text::equal_ignoring_case(value, "false") ? "FALSE" : value;
}

}  // namespace

std::string opensm_conf(const Cluster& cluster, const cabling::Wiring& wiring,
                        const std::string& host) {
  const auto& setup = *wiring.setup;
  std::vector paragraphs{
      election(std::ranges::find(wiring.managers, host) - wiring.managers.begin()), engines(setup)};
  if (setup.lanes > 1) paragraphs.push_back(lanes(setup.lanes));
  for (auto& paragraph : paragraphs) {
    std::erase_if(paragraph.settings, [&](const Setting& ours) {
      return value_of(setup.settings, ours.key).has_value();
    });
  }
  paragraphs.push_back({"Passed through from the cluster file.", setup.settings});

  auto out = banner(cluster, fmt::format("opensm.conf for {}.", host)) +
             slurm::comment(fmt::format("The network {}: {}.", wiring.network->name,
                                        figures_of(wiring.design).shape));
  for (const auto& [reason, settings] : paragraphs) {
    if (!settings.empty()) out += '\n' + slurm::comment(reason);
    for (const auto& [key, value] : settings)
      out += fmt::format("{} {}\n", text::lower(key), spelt(value));
  }
  return out;
}

}  // namespace cw::generate
