// How many whole tasks, each with its GPUs, go into what a node offers.
#include "slurm/request/offer.h"

namespace cw::slurm {
namespace {

struct TaskRange {
  Count least;
  Count most;
};

TaskRange tasks_allowed(const Job& job, const NodeType& type) {
  const auto per_core =
      job.tasks_per_core == 0 && job.queue->selection.one_task_per_core ? 1 : job.tasks_per_core;
  if (job.tasks_per_node > 0) return {job.tasks_per_node, job.tasks_per_node};
  if (job.tasks_per_socket > 0) return {job.tasks_per_socket, job.tasks_per_socket * type.sockets};
  if (per_core > 0) return {per_core, per_core * type.job_cores()};
  if (job.tasks_per_gpu > 0) {
    if (job.since(23, 2) && job.min_nodes != job.max_nodes) return {job.tasks_per_gpu, job.tasks};
    const auto share = std::max<Count>(job.tasks / job.min_nodes, 1);
    return {share, share};
  }
  if (job.max_nodes == 1 && job.tasks > 0) return {job.tasks, job.tasks};
  const bool one_each =
      job.tasks == 1 || (job.tasks == job.min_nodes && job.tasks == job.max_nodes);
  return {1, one_each ? 1 : unlimited};
}

/// The cores that `tasks.most` tasks take, after lowering it to what the node holds.
Count cores_for_tasks(const Job& job, const Offer& offer, TaskRange& tasks) {
  const auto threads = std::min(offer.type->cpus_per_core(),
                                job.threads_per_core > 0 ? job.threads_per_core : unlimited);
  const bool own_cores = job.tasks_per_core == 1 || job.queue->selection.one_task_per_core;
  const auto each = own_cores ? divide_up(job.cpus_per_task, threads) * threads : job.cpus_per_task;
  tasks.most = std::min(tasks.most, offer.cores * threads / each);
  return divide_up(tasks.most * each, threads);
}

/// How much of the resource the job can use there. Since 23.11 the CPUs that come with that much
/// also bound the tasks.
Count usable_share(const Job& job, const GresRequest& gres, Count wanted, const Offer::Gres& share,
                   TaskRange& tasks, Count cpus) {
  const auto each = job.cpus_for_each(gres);
  auto most = share.most;
  if (most > 0) tighten(most, wanted);
  auto usable = share.installed;
  if (each > 0) usable = std::min({usable, cpus / each, most > 0 ? most : unlimited});
  if (job.since(23, 11)) {
    tighten(usable, most);
    tighten(usable, gres.per_node);
    if (each > 0 && usable > 0) {
      const bool short_of_cpus =
          usable * each < std::max(tasks.least * job.cpus_per_task, job.cpus_per_node);
      tasks.most =
          short_of_cpus ? tasks.least : std::min(tasks.most, usable * each / job.cpus_per_task);
    }
  }
  return usable;
}

/// Narrows tasks, cores and CPUs to what the node's share of one resource supports.
void fit_gres(const Job& job, const GresRequest& gres, Count wanted, Offer& offer,
              Offer::Gres& share, TaskRange& tasks, Count& cpus) {
  const auto each = job.cpus_for_each(gres);
  auto usable = usable_share(job, gres, wanted, share, tasks, cpus);
  if (usable < std::max({Count{1}, gres.per_node, gres.per_task})) tasks.most = 0;
  if (gres.per_task > 0) tasks.most = std::min(tasks.most, usable / gres.per_task);
  tasks.most -= tasks.most % tasks.least;
  if (tasks.most == 0) return;

  auto cores = cores_for_tasks(job, offer, tasks);
  const auto threads = job.since(23, 11) && job.threads_per_core > 0
                           ? std::min(job.threads_per_core, offer.type->cpus_per_core())
                           : offer.type->cpus_per_core();
  if (gres.per_task > 0) usable = gres.per_task * tasks.most;
  if (gres.per_node > 0) usable = gres.per_node;
  cores = std::max(cores, divide_up(usable * each, threads));
  if (cores > offer.cores) tasks.most = 0;
  if (tasks.most == 0) return;

  if (cores < offer.cores) cpus = std::min(cpus, cores * threads);
  if (!job.since(23, 11)) offer.cores = cores;
  if (each > 0) share.count = std::min(share.count, cpus / each);
  if (share.count < std::max(gres.per_node, gres.per_task)) tasks.most = 0;
  if (job.since(23, 11)) {
    share.count = std::min(share.count, usable);
    if (gres.is_gpu() && job.cpus_per_gpu > 0)
      offer.least_cpus = cores * job.usable_threads(*offer.type);
  }
}

}  // namespace

Count fit_tasks(const Job& job, Offer& offer, const std::vector<Count>& found, Count nodes_left) {
  if (job.queue->selection.unit == Selection::Unit::node) return offer.cpus;
  auto tasks = tasks_allowed(job, *offer.type);
  auto cpus = offer.cpus;
  if (!job.overcommit) tasks.most = std::min(tasks.most, cpus / job.cpus_per_task);
  if (tasks.most < tasks.least) return 0;

  for (std::size_t i = 0; i < job.gres.size() && tasks.most > 0 && tasks.most != unlimited; ++i) {
    const auto& gres = job.gres[i];
    auto wanted = std::max<Count>(gres.per_job - found[i], 0);
    if (job.since(23, 11) && wanted > 0)
      wanted = std::max<Count>(wanted - (std::max<Count>(nodes_left, 1) - 1), 0);
    fit_gres(job, gres, wanted, offer, offer.gres[i], tasks, cpus);
  }
  offer.most_tasks = tasks.most;
  if (tasks.most == 0) return 0;
  const bool by_tasks = !job.gres.empty() && job.cpus_per_gpu == 0 &&
                        (job.cpus_per_task > 1 || !job.queue->selection.one_task_per_core);
  return by_tasks ? std::min(cpus, times(tasks.most, job.cpus_per_task)) : cpus;
}

}  // namespace cw::slurm
