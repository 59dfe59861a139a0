#include "cli/fabric_design.h"

#include <nlohmann/json.hpp>

#include "cabling/cabling.h"
#include "fabric/design/faults.h"
#include "fabric/design/spelling.h"
#include "os/file.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using Outcome = Result<std::optional<BuiltDesign>>;

Result<DataRate> link_speed(const std::string& text) {
  if (text.empty()) return DataRate{};
  const auto rate = parse_data_rate(text);
  if (rate && !infiniband_name(*rate).empty()) return *rate;
  return failure("--speed: {} is no InfiniBand rate, such as EDR or HDR100", text::quote(text));
}

Outcome from_word(const FabricArguments& arguments) {
  const auto design = fabric::parse_design(arguments.design + arguments.shape);
  CW_TRY(design);
  const auto speed = link_speed(arguments.speed);
  CW_TRY(speed);
  auto built = fabric::build(*design);
  if (!built) {
    const auto nearest = obstacle_to(*design).value_or(fabric::Obstacle{}).nearest;
    decline(built.error().message, arguments,
            {{"nearest", nearest ? Json(fabric::spell(*nearest)) : Json()}});
    return std::nullopt;
  }
  for (const auto& cable : cables_of(*built)) cabling::set_rate(*built, cable.a, *speed);
  return BuiltDesign{*design, std::move(*built)};
}

Result<cabling::Wiring> choose_fabric(const Cluster& cluster, const FabricArguments& options) {
  auto fabrics = cabling::fabrics_of(cluster);
  const auto file = text::printable(options.design);
  if (fabrics.empty())
    return failure("{} describes no fabric; give its InfiniBand network a 'fabric'", file);
  std::vector<std::string> names;
  for (auto& wiring : fabrics) {
    if (options.network.empty() ? fabrics.size() == 1 : wiring.network->name == options.network)
      return std::move(wiring);
    names.push_back(wiring.network->name);
  }
  return failure("{} has a fabric on {}; name one with --network", file, text::series(names));
}

Outcome from_cluster_file(FabricArguments arguments) {
  if (!arguments.shape.empty() || !arguments.speed.empty())
    return failure("a cluster file gives its own shape and speed, so change them there");
  arguments.spec = arguments.design;
  const auto file = load_without_warnings(arguments);
  CW_TRY(file);
  const auto* cluster = file->sound();
  if (cluster == nullptr) {
    refuse(*file, arguments);
    return std::nullopt;
  }
  const auto wiring = choose_fabric(*cluster, arguments);
  CW_TRY(wiring);
  auto built = cabling::build(*wiring);
  CW_TRY(built);
  return BuiltDesign{wiring->design, std::move(*built)};
}

}  // namespace

bool is_design(const std::string& argument) {
  if (fabric::spells_design(argument)) return true;
  const auto extension = os::Path(argument).extension();
  if (extension == ".yaml" || extension == ".yml" || extension == ".json") return true;
  std::error_code error;
  if (!std::filesystem::is_regular_file(argument, error)) return false;  // A pipe reads only once.
  return ("\n" + os::read_file(argument, 1 << 20).value_or("")).find("\nformat:") !=
         std::string::npos;
}

Outcome load_fabric_design(const FabricArguments& arguments) {
  return fabric::spells_design(arguments.design) ? from_word(arguments)
                                                 : from_cluster_file(arguments);
}

}  // namespace cw::cli
