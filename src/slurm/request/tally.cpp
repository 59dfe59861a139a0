#include "slurm/request/tally.h"

#include <algorithm>

namespace cw::slurm {
namespace {

/// A job that counts resources by the job takes no more nodes than those need.
Count nodes_to_seek(const Job& job, NodeCount count) {
  const bool by_job =
      std::ranges::any_of(job.gres, [](const GresRequest& each) { return each.per_job > 0; });
  return by_job ? count.least : count.wanted;
}

}  // namespace

Tally::Tally(const Job& job, std::vector<Candidate>& candidates, NodeCount count)
    : job_(&job),
      candidates_(&candidates),
      spare_nodes_(count.wanted - count.least),
      usable_(candidates.size()),
      taken_(candidates.size()),
      found_(job.gres.size()),
      cpus_(job.cpus),
      least_nodes_(count.least),
      room_(count.most),
      nodes_(nodes_to_seek(job, count)),
      budget_(std::max(
          {job.cpus, times(job.gpu_cpus_per_node(), nodes_), job.gpu_cpus(job.min_nodes)})),
      tasks_(job.tasks_per_node > 0 && job.cpus_per_task > 1 ? times(job.tasks_per_node, count.most)
                                                             : budget_ / job.cpus_per_task) {}

bool Tally::take_required() {
  for (const bool required : {true, false}) {
    for (std::size_t i = 0; i < candidates_->size(); ++i) {
      auto& candidate = (*candidates_)[i];
      if (candidate.required != required) continue;
      usable_[i] = fit_tasks(*job_, candidate.offer, found_, least_nodes_);
      if (required && (usable_[i] == 0 || room_ == 0)) return false;
      if (required) take(i);
    }
  }
  return true;
}

void Tally::take(std::size_t i) {
  auto& offer = (*candidates_)[i].offer;
  const auto cpus = count_gres(offer, trim(offer, usable_[i]));
  taken_[i] = true;
  cpus_ -= cpus;
  budget_ -= cpus;
  --nodes_;
  --least_nodes_;
  --room_;
}

bool Tally::has_gres(Some more) const {
  for (std::size_t kind = 0; kind < found_.size(); ++kind) {
    auto missing = job_->gres[kind].per_job - found_[kind];
    for (std::size_t i = 0; i < more.size() && missing > 0; ++i)
      missing -= candidates()[more[i]].offer.gres[kind].count;
    if (missing > 0) return false;
  }
  return true;
}

bool Tally::suffices(Some more) const {
  Count cpus = 0;
  for (const auto i : more) cpus += usable_[i];
  return cpus >= cpus_ && std::ssize(more) >= nodes_ - spare_nodes_ && has_gres(more);
}

/// A node gives no more than the job still needs, leaving a core for each node yet to come.
Count Tally::trim(Offer& offered, Count cpus) const {
  auto per_node = job_->usable_threads(*offered.type);
  if (job_->queue->selection.unit == Selection::Unit::socket)
    per_node *= offered.type->cores_per_socket;
  const auto needed = budget_ - (std::max<Count>(least_nodes_ - 1, 0) * per_node);
  if (job_->whole_nodes || cpus <= needed) return cpus;
  const auto for_gpus = offered.least_cpus > 0 ? offered.least_cpus : job_->gpu_cpus_per_node();
  return offered.cpus = std::max({needed, job_->cpus_per_node, for_gpus});
}

/// Counts the node's resources towards those asked for by the job, and gives the CPUs left to it.
Count Tally::count_gres(Offer& offered, Count cpus) {
  const bool modern = job_->since(23, 11);
  const auto spared = std::max<Count>(least_nodes_ - 1, 0);
  const auto tasks = std::clamp<Count>(std::min(tasks_ - spared, cpus / job_->cpus_per_task), 1,
                                       std::max<Count>(offered.most_tasks, 1));
  tasks_ -= tasks;
  for (std::size_t kind = 0; kind < found_.size(); ++kind) {
    const auto& gres = job_->gres[kind];
    if (gres.per_job == 0) continue;
    auto& count = offered.gres[kind].count;
    if (modern && gres.per_task > 0 && gres.per_node == 0)
      count = std::min(count, tasks * gres.per_task);
    auto share = count;
    if (gres.is_gpu() && job_->states_cpus_per_gpu) {
      share = std::min(share, cpus / job_->cpus_per_gpu);
      const auto for_gpus = share * job_->cpus_per_gpu;
      if (for_gpus > (modern ? std::max(tasks * job_->cpus_per_task, job_->cpus_per_node) : 0))
        cpus = for_gpus;
    }
    found_[kind] += share;
    if (modern) offered.cpus = cpus;
  }
  return cpus;
}

}  // namespace cw::slurm
