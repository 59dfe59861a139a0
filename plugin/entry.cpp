// The functions that OpenSM calls. It is written in C, so no exception may leave them.

#include <exception>
#include <memory>

#include "plugin/engine.h"

namespace cw::plugin {
namespace {

Engine& engine_of(void* context) { return *static_cast<Engine*>(context); }

/// Does the work, and says whether it succeeded. If not, it logs the consequence and the reason.
template <class Work>
bool attempt(osm_opensm_t& osm, const char* consequence, Work work) noexcept {
  const auto complain = [&](const char* reason) {
    osm_log(&osm.log, OSM_LOG_ERROR, "clusterwright: %s: %s\n", consequence, reason);
    return false;
  };
  try {
    const Result<> done = work();
    return done || complain(done.error().message.c_str());
  } catch (const std::exception& exception) {
    return complain(exception.what());
  }
}

// The matrices are filled with the tables, once it is known that we will not decline: the next
// engine expects to find them blank.
int defer_hop_matrices(void* /*context*/) noexcept { return 0; }

// Only a negative status hands over. A positive one would run minhop under our name.
int build_tables(void* context) noexcept {
  auto& engine = engine_of(context);
  return attempt(engine.osm(), "handing over", [&] { return engine.reroute(); }) ? 0 : -1;
}

std::uint8_t path_level(void* context, std::uint8_t wanted, ib_net16_t from,
                        ib_net16_t to) noexcept {
  return engine_of(context).levels().of_path(cl_ntoh16(from), cl_ntoh16(to), wanted);
}

void amend_map(void* context, osm_physp_t* /*port*/, std::uint8_t /*in*/, std::uint8_t /*out*/,
               ib_slvl_table_t* map) noexcept {
  engine_of(context).levels().amend(*map);
}

int set_up(osm_routing_engine* hooks, osm_opensm_t* /*osm*/) noexcept {
  hooks->build_lid_matrices = defer_hop_matrices;
  hooks->ucast_build_fwd_tables = build_tables;
  // With these hooks OpenSM sends a map for each pair of a switch's ports, and not one for all.
  if (engine_of(hooks->context).may_use_lanes()) {
    hooks->path_sl = path_level;
    hooks->update_sl2vl = amend_map;
  }
  return 0;
}

/// A mistake in the options must not leave the fabric to minhop.
Options options_of(osm_opensm_t& osm) {
  const char* line = osm.subn.opt.event_plugin_options;
  const auto options = read_options(line == nullptr ? "" : line);
  if (!options) log(osm, OSM_LOG_ERROR, "keeping to 1 lane, because " + options.error().message);
  return options.value_or(Options{});
}

void* create(osm_opensm_t* osm) noexcept {
  std::unique_ptr<Engine> engine;
  const bool registered = attempt(*osm, "not loaded", [&]() -> Result<> {
    engine = std::make_unique<Engine>(*osm, options_of(*osm));
    const external_routing_engine_module_t module{"clusterwright", set_up, nullptr};
    if (osm_register_external_routing_engine(osm, &module, engine.get()) == CL_SUCCESS) return {};
    return failure("OpenSM would not register the engine");
  });
  return registered ? engine.release() : nullptr;
}

void destroy(void* context) noexcept { delete &engine_of(context); }

void report(void* context, osm_epi_event_id_t event, void* /*details*/) noexcept {
  auto& engine = engine_of(context);
  if (event == OSM_EVENT_ID_HEAVY_SWEEP_DONE) {
    attempt(engine.osm(), "the cached routes are unchecked", [&] {
      engine.distrust_cache();
      return Result<>();
    });
  } else if (event == OSM_EVENT_ID_UCAST_ROUTING_DONE) {
    attempt(engine.osm(), "no dump of service levels", [&] { return engine.dump_levels(); });
  }
}

}  // namespace
}  // namespace cw::plugin

extern "C" {
osm_event_plugin_t osm_event_plugin{OSM_VERSION, cw::plugin::create, cw::plugin::destroy,
                                    cw::plugin::report};
}
