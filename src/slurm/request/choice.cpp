#include "slurm/request/choice.h"

#include <algorithm>
#include <span>

namespace cw::slurm {
namespace {

/// Neighbours of one weight, by their indexes among the candidates.
struct Run {
  std::vector<std::size_t> free;
  std::optional<std::size_t> first_required;
  std::pair<Count, Count> weight;
  Count cpus = 0;
};

/// One try at meeting a job from some candidates. It trims their offers as it takes them.
class Attempt {
 public:
  Attempt(const Job& job, std::vector<Candidate>& candidates, NodeCount count)
      : job_(&job),
        candidates_(&candidates),
        count_(count),
        usable_(candidates.size()),
        taken_(candidates.size()),
        found_(job.gres.size()),
        cpus_(job.cpus),
        least_nodes_(count.least),
        room_(count.most) {
    const bool by_job =
        std::ranges::any_of(job.gres, [](const GresRequest& each) { return each.per_job > 0; });
    nodes_ = by_job ? count.least : count.wanted;
    budget_ =
        std::max({job.cpus, times(job.gpu_cpus_per_node(), nodes_), job.gpu_cpus(job.min_nodes)});
    tasks_ = job.tasks_per_node > 0 && job.cpus_per_task > 1 ? times(job.tasks_per_node, count.most)
                                                             : budget_ / job.cpus_per_task;
  }

  bool succeeds() {
    for (std::size_t i = 0; i < size(); ++i) {
      if (!(*candidates_)[i].required) continue;
      usable_[i] = fit_tasks(*job_, offer(i), found_, least_nodes_);
      if (usable_[i] == 0 || room_ == 0) return false;
      take(i);
    }
    if (std::ranges::count(taken_, true) > 0 && satisfied()) return true;
    auto runs = find_runs();
    while (!runs.empty() && room_ > 0 && !satisfied()) {
      const auto best = best_of(runs);
      take_from(*best);
      runs.erase(best);
    }
    return cpus_ <= 0 && has_gres({}) && enough_nodes(0);
  }

  [[nodiscard]] std::vector<Candidate> chosen() const {
    std::vector<Candidate> nodes;
    for (std::size_t i = 0; i < size(); ++i) {
      if (taken_[i]) nodes.push_back((*candidates_)[i]);
    }
    return nodes;
  }

 private:
  [[nodiscard]] std::size_t size() const { return candidates_->size(); }
  [[nodiscard]] Offer& offer(std::size_t i) const { return (*candidates_)[i].offer; }
  [[nodiscard]] bool satisfied() const { return nodes_ <= 0 && cpus_ <= 0 && has_gres({}); }
  [[nodiscard]] bool enough_nodes(Count more) const {
    return more >= nodes_ - (count_.wanted - count_.least);
  }

  /// Whether the job has all that it asked for by the job, if it also got these nodes.
  [[nodiscard]] bool has_gres(std::span<const std::size_t> more) const {
    for (std::size_t kind = 0; kind < found_.size(); ++kind) {
      auto missing = job_->gres[kind].per_job - found_[kind];
      for (std::size_t i = 0; i < more.size() && missing > 0; ++i)
        missing -= offer(more[i]).gres[kind].count;
      if (missing > 0) return false;
    }
    return true;
  }

  std::vector<Run> find_runs() {
    std::vector<Run> runs;
    std::optional<std::size_t> last_host;
    for (std::size_t i = 0; i < size(); ++i) {
      const auto& [host, host_weight, offered, required] = (*candidates_)[i];
      if (!required) usable_[i] = fit_tasks(*job_, offer(i), found_, least_nodes_);
      if (usable_[i] == 0) continue;
      const std::pair weight{host_weight, -offered.near_gpus};
      const bool adjoins = last_host == host - 1;
      if (!adjoins || (!runs.back().free.empty() && runs.back().weight != weight))
        runs.emplace_back();
      last_host = host;
      auto& run = runs.back();
      if (required) {
        run.first_required = run.first_required.value_or(i);
      } else {
        run.free.push_back(i);
        run.weight = weight;
        run.cpus += usable_[i];
      }
    }
    std::erase_if(runs, [](const Run& run) { return run.free.empty(); });
    return runs;
  }

  std::vector<Run>::iterator best_of(std::vector<Run>& runs) const {
    const auto suffices = [&](const Run& run) {
      return run.cpus >= cpus_ && enough_nodes(std::ssize(run.free)) && has_gres(run.free);
    };
    auto best = runs.begin();
    bool best_suffices = suffices(*best);
    for (auto run = std::next(best); run != runs.end(); ++run) {
      const bool enough = suffices(*run);
      const bool closer =
          enough ? !best_suffices || run->cpus < best->cpus : run->cpus > best->cpus;
      if ((run->first_required && !best->first_required) || run->weight < best->weight ||
          (run->weight == best->weight && closer)) {
        best = run;
        best_suffices = enough;
      }
    }
    return best;
  }

  /// The smallest node of the run that completes the job by itself.
  [[nodiscard]] std::optional<std::size_t> last_piece(const Run& run) const {
    std::optional<std::size_t> best;
    for (const auto i : run.free) {
      if (usable_[i] >= cpus_ && has_gres({&i, 1}) && (!best || usable_[i] < usable_[*best]))
        best = i;
    }
    return best;
  }

  void take_from(Run& run) {
    if (run.first_required) {
      // Outwards from the required node: upwards, and then downwards.
      const auto above = std::ranges::upper_bound(run.free, *run.first_required);
      std::reverse(std::rotate(run.free.begin(), above, run.free.end()), run.free.end());
    } else if (const auto piece = nodes_ <= 1 ? last_piece(run) : std::nullopt) {
      run.free = {*piece};
    }
    for (const auto i : run.free) {
      if (room_ == 0 || satisfied()) break;
      if (run.first_required || room_ > 1 || usable_[i] >= cpus_) take(i);
    }
  }

  /// A node gives no more than the job still needs, leaving a core for each node yet to come.
  Count trim(Offer& offered, Count cpus) const {
    auto per_node = job_->usable_threads(*offered.type);
    if (job_->queue->selection.unit == Selection::Unit::socket)
      per_node *= offered.type->cores_per_socket;
    const auto needed = budget_ - (std::max<Count>(least_nodes_ - 1, 0) * per_node);
    if (job_->whole_nodes || cpus <= needed) return cpus;
    const auto for_gpus = offered.least_cpus > 0 ? offered.least_cpus : job_->gpu_cpus_per_node();
    return offered.cpus = std::max({needed, job_->cpus_per_node, for_gpus});
  }

  /// Counts the node's resources towards those asked for by the job, and gives the CPUs left to it.
  Count count_gres(Offer& offered, Count cpus) {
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

  void take(std::size_t i) {
    const auto cpus = count_gres(offer(i), trim(offer(i), usable_[i]));
    taken_[i] = true;
    cpus_ -= cpus;
    budget_ -= cpus;
    --nodes_;
    --least_nodes_;
    --room_;
  }

  const Job* job_;
  std::vector<Candidate>* candidates_;
  NodeCount count_;
  std::vector<Count> usable_;
  std::vector<bool> taken_;
  std::vector<Count> found_;

  // What is still needed, or still allowed.
  Count cpus_;
  Count least_nodes_;
  Count room_;
  Count nodes_ = 0;
  Count budget_ = 0;
  Count tasks_ = 0;
};

/// Drops the candidates that have least to give, down to `keep` of them. False if none can go.
bool drop_poorest(const Job& job, std::vector<Candidate>& candidates, Count keep, Count richest) {
  const auto wealth = [&](const Candidate& each) {
    return each.required ? unlimited : each.offer.cpus + each.offer.gpus(job);
  };
  const auto poorest = wealth(std::ranges::min(candidates, {}, wealth));
  auto spare = std::ssize(candidates) - keep;
  return poorest < richest &&
         std::erase_if(
             candidates,
             [&](const Candidate& each) { return wealth(each) == poorest && spare-- > 0; }) > 0;
}

}  // namespace

std::optional<std::vector<Candidate>> choose_nodes(const Job& job,
                                                   std::vector<Candidate> candidates,
                                                   NodeCount count) {
  if (job.tasks > 0 && job.tasks_per_node > 0)
    count.least = std::max(count.least, divide_up(job.tasks, job.tasks_per_node));
  if (job.tasks > 0 && count.most > job.tasks && (job.tasks_per_node == 0 || !job.since(23, 2)))
    count.most = std::max(job.tasks, count.least);
  count.wanted = std::max(count.wanted, count.least);
  if (std::ssize(candidates) < count.least) return std::nullopt;

  // Small nodes can use up the job's node count, so Slurm tries again without them.
  Count richest = 0;
  for (int tries = 0; tries < 2 || drop_poorest(job, candidates, count.least, richest); ++tries) {
    std::vector<Count> cores;
    for (const auto& each : candidates) cores.push_back(each.offer.cores);
    Attempt attempt(job, candidates, count);
    if (attempt.succeeds()) return attempt.chosen();
    for (std::size_t i = 0; i < cores.size(); ++i) {
      auto& offer = candidates[i].offer;
      offer.cores = cores[i];
      if (tries == 0) richest = std::max(richest, offer.cpus + offer.gpus(job));
    }
  }
  return std::nullopt;
}

}  // namespace cw::slurm
