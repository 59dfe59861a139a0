#include "slurm/request/layout.h"

#include <fmt/core.h>

#include "text/prose.h"

namespace cw::slurm {
namespace {

using Unit = Selection::Unit;

Count task_count(const Job& job, Count nodes) {
  const auto by_node = times(job.tasks_per_node, nodes);
  auto cpus =
      std::max({by_node, nodes, job.cpus, times(nodes, job.cpus_per_node), job.gpu_cpus(nodes)});
  for (const auto& gres : job.gres)
    cpus = std::max(cpus, times(gres.total(nodes, job.sockets_per_node), job.tasks_per_gpu));
  if (job.overcommit) return nodes;
  if (job.since(25, 11) && by_node > 0) return by_node;
  if (job.since(24, 11) && job.tasks > 0 && job.states_tasks) return job.tasks;
  if (by_node > 0 && (job.cpus_per_task > 1 || job.since(24, 11))) return by_node;
  return std::max<Count>(cpus / job.cpus_per_task, 1);
}

/// Deals tasks in turns, a core's worth at a time, to the nodes that have room for them.
class Dealer {
 public:
  Dealer(const Job& job, const std::vector<Candidate>& nodes, std::vector<Allotment>& parts)
      : job_(&job), nodes_(&nodes), parts_(&parts), left_(task_count(job, std::ssize(nodes))) {}

  /// False if tasks are left that no node has room for.
  bool deal() {
    for (std::size_t i = 0; i < parts_->size() && left_ > 0; ++i) give(i);
    for (std::size_t i = 0; i < parts_->size(); ++i)
      give_up_to(i, (*parts_)[i].cpus % threads(i) / job_->cpus_per_task);
    for (bool room = true; room && left_ > 0;) {
      room = false;
      for (std::size_t i = 0; i < parts_->size(); ++i) room |= give_up_to(i, turn(i));
    }
    if (job_->since(24, 11)) return left_ == 0;
    // Older releases go on, and let tasks share CPUs.
    for (bool grew = true; grew && left_ > 0;) {
      grew = false;
      for (std::size_t i = 0; i < parts_->size(); ++i) {
        grew |= (*parts_)[i].cpus < room(i);
        for (auto n = turn(i); n > 0 && left_ > 0; --n) give(i);
      }
    }
    return true;
  }

 private:
  [[nodiscard]] Count threads(std::size_t i) const {
    return (*nodes_)[i].offer.type->cpus_per_core();
  }
  [[nodiscard]] Count turn(std::size_t i) const {
    return std::max<Count>(threads(i) / job_->cpus_per_task, 1);
  }

  [[nodiscard]] Count room(std::size_t i) const {
    const auto& offer = (*nodes_)[i].offer;
    return std::min(offer.cpus, offer.cores * threads(i));
  }

  [[nodiscard]] Count most_tasks(std::size_t i) const {
    auto most = job_->tasks_per_node > 0 ? job_->tasks_per_node : unlimited;
    for (std::size_t kind = 0; kind < job_->gres.size(); ++kind) {
      if (const auto each = job_->gres[kind].per_task; each > 0)
        most = std::min(most, (*nodes_)[i].offer.gres[kind].count / each);
    }
    return most;
  }

  void give(std::size_t i) {
    auto& part = (*parts_)[i];
    part.cpus = std::min(part.cpus + job_->cpus_per_task, room(i));
    ++part.tasks;
    --left_;
  }

  /// Whether it gave any.
  bool give_up_to(std::size_t i, Count tasks) {
    const auto& part = (*parts_)[i];
    const auto before = part.tasks;
    for (; tasks > 0 && left_ > 0 && room(i) - part.cpus >= job_->cpus_per_task &&
           part.tasks < most_tasks(i);
         --tasks)
      give(i);
    return part.tasks > before;
  }

  const Job* job_;
  const std::vector<Candidate>* nodes_;
  std::vector<Allotment>* parts_;
  Count left_;
};

/// The cores behind `cpus` CPUs. Rounding is by the node, and not by the task, unless each task
/// must have cores of its own.
Count cores_for(const Job& job, const NodeType& type, Count cpus) {
  const auto threads = job.usable_threads(type);
  if (job.tasks_per_core != 1 || job.cpus_per_task <= threads) return divide_up(cpus, threads);
  return (cpus / job.cpus_per_task * divide_up(job.cpus_per_task, threads)) +
         divide_up(cpus % job.cpus_per_task, threads);
}

Count round_cpus(const Job& job, const Offer& offer, Count cpus) {
  const auto& type = *offer.type;
  const auto unit = job.queue->selection.unit;
  if (job.whole_nodes) return unit == Unit::node ? type.cpus : type.job_cpus();
  cpus = std::max(cpus, std::min(offer.least_cpus, offer.cpus));
  if (unit == Unit::cpu) return cpus;
  auto cores = cores_for(job, type, cpus);
  if (unit == Unit::socket) {
    // Single CPUs go to the sockets in turn.
    const auto sockets = job.cpus_per_task == 1 ? std::min(cores, type.sockets)
                                                : divide_up(cores, type.cores_per_socket);
    cores = sockets * type.cores_per_socket;
  }
  return std::min(cores, type.job_cores()) * type.cpus_per_core();
}

/// Fills the first nodes first, leaving one for each of the others.
void spread(const Job& job, std::size_t kind, const std::vector<Candidate>& nodes,
            std::vector<Allotment>& parts) {
  const auto& gres = job.gres[kind];
  auto left = gres.per_job;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    auto count =
        std::min(nodes[i].offer.gres[kind].count, left - static_cast<Count>(parts.size() - i - 1));
    // Newer releases give every node one, even if that is more than the job asked for.
    count = std::max<Count>(count, job.since(23, 11) ? 1 : 0);
    if (gres.per_task > 0) count = gres.per_task * parts[i].tasks;
    // Only the sockets on which the job has a core count.
    if (gres.per_socket > 0)
      count = gres.per_socket *
              std::min(job.sockets_per_node, cores_for(job, *nodes[i].offer.type, parts[i].cpus));
    if (gres.per_node > 0) count = gres.per_node;
    parts[i].gres.push_back({gres.name, gres.type, count});
    left -= count;
  }
  for (std::size_t i = 0; i < parts.size() && left > 0 && gres.per_task == 0; ++i) {
    auto& count = parts[i].gres.back().count;
    const auto more = std::min(left, nodes[i].offer.gres[kind].installed - count);
    count += more;
    left -= more;
  }
}

Count memory_of(const Job& job, const Allotment& part) {
  const auto& type = *part.host->type;
  if (job.memory_per_gpu > 0 && !job.states_memory) {
    Count gpus = 0;
    for (const auto& gres : part.gres) gpus += gres.name == "gpu" ? gres.count : 0;
    return times(gpus, job.memory_per_gpu);
  }
  if (!job.booked.per_cpu) return job.booked.mib > 0 ? job.booked.mib : type.job_memory();
  // A job that leaves threads idle pays memory only for those that it uses.
  const auto unit = job.queue->selection.unit;
  const bool by_core = unit == Unit::core || unit == Unit::socket;
  const auto idle =
      by_core && job.threads_per_core > 0 && job.threads_per_core < type.cpus_per_core();
  return times(idle ? part.cpus / type.cpus_per_core() * job.threads_per_core : part.cpus,
               job.booked.mib);
}

}  // namespace

Allowed<std::vector<Allotment>> lay_out(const Job& job, const std::vector<Candidate>& nodes) {
  std::vector<Allotment> parts;
  parts.reserve(nodes.size());
  for (const auto& node : nodes) parts.push_back({node.host});
  if (!Dealer(job, nodes, parts).deal() && !job.whole_nodes)
    return tl::unexpected(Objection{
        "ntasks", "the nodes that Slurm picks have the CPUs in all, but no room for whole tasks"});
  for (std::size_t kind = 0; kind < job.gres.size(); ++kind) spread(job, kind, nodes, parts);

  for (std::size_t i = 0; i < parts.size(); ++i) {
    auto& part = parts[i];
    const auto& type = *part.host->type;
    part.cpus = round_cpus(job, nodes[i].offer, part.cpus);
    if (job.whole_nodes) part.gres = type.gres;
    // select/linear records no generic resource, even one that was asked for.
    if (job.queue->selection.unit == Unit::node) part.gres.clear();
    if (!job.queue->selection.books_memory) continue;
    part.memory = memory_of(job, part);
    if (part.memory > type.job_memory() && (job.memory_per_gpu == 0 || job.states_memory)) {
      return tl::unexpected(
          Objection{"mem-per-cpu",
                    fmt::format("the {} that it gets on a node come to {}, and the node has {}",
                                text::count(part.cpus, "CPU"), say_mib(part.memory),
                                say_mib(type.job_memory()))});
    }
  }
  return parts;
}

}  // namespace cw::slurm
