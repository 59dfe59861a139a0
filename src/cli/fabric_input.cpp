#include "cli/fabric_input.h"

#include <nlohmann/json.hpp>

#include "fabric/formats/terminal.h"
#include "text/prose.h"

namespace cw::cli {

os::Path input_path(const std::string& file) { return file == "-" ? "/dev/stdin" : file; }

Result<Topology> load_topology(const std::string& file, const Arguments& arguments) {
  const auto text = os::read_file(input_path(file), fabric::largest_capture);
  CW_TRY(text);
  Topology topology{fabric::read_capture(*text), file};
  if (!arguments.json && !topology.diagnostics.sorted().empty()) {
    const bool legible = topology.format != fabric::CaptureFormat::unknown;
    show_diagnostics(topology.diagnostics, file, legible ? fabric::as_displayed(*text) : "");
  }
  return topology;
}

Exit refuse(const Topology& topology, const Arguments& arguments) {
  if (arguments.json) {
    print_json({{"diagnostics", json_of(topology.diagnostics, topology.file)},
                {"omitted", topology.diagnostics.omitted()}});
  }
  say(fmt::format("{} has {}; nothing was done", text::printable(topology.file),
                  text::count(topology.diagnostics.count(Severity::error), "error")));
  return Exit::wrong;
}

Workers workers_for(const Arguments& arguments) {
  return arguments.fabric.threads > 0 ? Workers{arguments.fabric.threads} : all_cores();
}

}  // namespace cw::cli
