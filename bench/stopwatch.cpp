// An OpenSM plugin for bench/fabric. It logs the CPU time, in all of OpenSM's threads, of the first
// routing engine and of each whole sweep, so that every engine is timed by the same watch.

#include <ctime>
#include <optional>

#include "plugin/opensm.h"

namespace {

// OpenSM hands a hook the engine's own context, so ours has to be global.
struct {
  osm_opensm_t* osm = nullptr;
  osm_routing_engine timed{};
  std::optional<std::clock_t> sweep_start;
} watch;

void log_since(std::clock_t start, const char* what) {
  osm_log(&watch.osm->log, OSM_LOG_INFO, "stopwatch: %s %.4f\n", what,
          static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

/// Both steps of the engine: its hop matrices, and its tables.
int route(void* context) {
  const auto start = std::clock();
  int status = watch.timed.build_lid_matrices(context);
  if (status == 0) status = watch.timed.ucast_build_fwd_tables(context);
  log_since(start, status == 0 ? "routing" : "declining");
  return status;
}

void start_sweep() {
  if (!watch.sweep_start) watch.sweep_start = std::clock();
  auto& engine = *watch.osm->routing_engine_list;
  if (engine.ucast_build_fwd_tables == route) return;
  watch.timed = engine;
  engine.build_lid_matrices = [](void*) { return 0; };
  engine.ucast_build_fwd_tables = route;
}

void report(void* /*context*/, osm_epi_event_id_t event, void* /*details*/) {
  if (event == OSM_EVENT_ID_HEAVY_SWEEP_START) start_sweep();
  if (event == OSM_EVENT_ID_SUBNET_UP && watch.sweep_start) {
    log_since(*watch.sweep_start, "sweep");
    watch.sweep_start.reset();
  }
}

void* create(osm_opensm_t* osm) { return watch.osm = osm; }

}  // namespace

extern "C" {
osm_event_plugin_t osm_event_plugin{OSM_VERSION, create, nullptr, report};
}
