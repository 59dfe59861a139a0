// A cluster file: read, reported on and edited.
// Seeds: examples tests/clusters tests/diagnostics tests/compatibility/format-1/*.yaml

#include <cstdint>

#include "diag/print.h"
#include "hostlist/hostlist.h"
#include "invariant.h"
#include "spec/edit.h"
#include "spec/spec.h"

namespace cw {
namespace {

void fold_and_expand(const std::vector<std::string>& hosts) {
  for (const auto& folded : {hostlist::fold(hosts), hostlist::fold_fully(hosts)})
    require(hostlist::expand(folded).value_or(std::vector<std::string>()) == hosts,
            "folded hosts expand to themselves", folded);
}

void write_and_read(const Partition& partition) {
  const auto time = to_string(partition.max_time);
  require(parse_duration(time).value_or(Duration{-1}) == partition.max_time,
          "a time is read as it was written", time);
}

void read(const std::string& text) {
  spec::Spec spec(text);
  require(spec.cluster || spec.diagnostics.has_errors(), "a refusal has a reason", text);
  if (spec.cluster) {
    for (const auto& nodes : spec.cluster->nodes) fold_and_expand(nodes.hosts);
    for (const auto& partition : spec.cluster->partitions) write_and_read(partition);
  }
  show(spec.diagnostics, "cluster.yaml", text);
  if (spec.diagnostics.has_errors()) return;
  std::ignore = spec::edited(text, {{"scheduling", "priority", "age"}, "7"});
  std::ignore =
      spec::edited(text, {{"slurm", "settings", "SchedulerParameters"}, "7", "bf_window"});
}

}  // namespace
}  // namespace cw

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cw::read({data, data + size});
  return 0;
}
