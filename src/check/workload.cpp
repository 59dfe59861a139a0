// Job classes that the cluster would not run.
#include "check/rules.h"
#include "sched/job_class.h"

namespace cw::check {

void check_workload(Review& review) {
  const auto& cluster = review.cluster;
  // What Slurm says to a job means nothing while the design itself is wrong.
  const auto is_sound = [&](const Partition& each) { return review.inventory.is_sound(each); };
  if (cluster.workload.classes.empty() || review.findings.has_errors() ||
      cluster.partitions.empty() || !std::ranges::all_of(cluster.partitions, is_sound) ||
      !std::ranges::all_of(cluster.nodes, &NodeClass::is_sound))
    return;

  const slurm::Controller controller(review.inventory);
  for (const auto& each : cluster.workload.classes) {
    if (each.request.empty() || each.longest.seconds == 0) continue;
    const auto admitted = sched::admit_class(controller, each);
    if (admitted) continue;
    const auto& fault = admitted.error();
    KeyPath where{"workload", "classes", each.name};
    where.insert(where.end(), fault.path.begin(), fault.path.end());
    review.report(fault.code, std::move(where), fault.message, fault.fix);
  }
}

}  // namespace cw::check
