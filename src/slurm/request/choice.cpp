#include "slurm/request/choice.h"

#include <algorithm>

#include "slurm/request/tally.h"

namespace cw::slurm {
namespace {

using Candidates = std::vector<Candidate>;

std::optional<Candidates> attempt(const Job& job, Candidates& candidates, NodeCount count) {
  std::vector<Count> cores;
  cores.reserve(candidates.size());
  for (const auto& each : candidates) cores.push_back(each.offer.cores);

  Tally tally(job, candidates, count);
  if (tally.take_required()) {
    candidates.front().host->wiring ? take_by_switch(tally) : take_neighbours(tally);
    Candidates chosen;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (tally.is_taken(i)) chosen.push_back(candidates[i]);
    }
    if (tally.suffices({}) && !chosen.empty()) return chosen;
  }
  // The next try gets the cores back, but not the CPUs that were trimmed.
  for (std::size_t i = 0; i < cores.size(); ++i) candidates[i].offer.cores = cores[i];
  return std::nullopt;
}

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

/// Small nodes can use up the job's node count, so Slurm tries again without them.
std::optional<Candidates> choose_in_tree(const Job& job, Candidates candidates, NodeCount count) {
  if (std::ssize(candidates) < count.least) return std::nullopt;
  auto chosen = attempt(job, candidates, count);
  Count richest = 0;
  for (const auto& each : candidates)
    richest = std::max(richest, each.offer.cpus + each.offer.gpus(job));
  for (bool again = true; !chosen && again;
       again = !chosen && drop_poorest(job, candidates, count.least, richest))
    chosen = attempt(job, candidates, count);
  return chosen;
}

}  // namespace

NodeCount fit_to_tasks(const Job& job, NodeCount count) {
  if (job.tasks > 0 && job.tasks_per_node > 0)
    count.least = std::max(count.least, divide_up(job.tasks, job.tasks_per_node));
  if (job.tasks > 0 && count.most > job.tasks && (job.tasks_per_node == 0 || !job.since(23, 2)))
    count.most = std::max(job.tasks, count.least);
  count.wanted = std::max(count.wanted, count.least);
  return count;
}

std::optional<Candidates> choose_nodes(const Job& job, const Candidates& candidates,
                                       NodeCount count) {
  count = fit_to_tasks(job, count);

  // A job cannot span trees that no switch joins. Of those that will do, it gets the last of the
  // lightest.
  std::map<std::size_t, Candidates, std::greater<>> trees;
  for (const auto& each : candidates)
    trees[each.host->wiring.value_or(Wiring{}).tree].push_back(each);
  const auto lightest = [](const Candidates& some) {
    return std::ranges::min(some, {}, &Candidate::weight).weight();
  };
  const auto required = [](const Candidates& some) {
    return std::ranges::count_if(some, &Candidate::required);
  };
  std::optional<Candidates> best;
  for (auto& [root, tree] : trees) {
    auto chosen = required(tree) == required(candidates)
                      ? choose_in_tree(job, std::move(tree), count)
                      : std::nullopt;
    if (chosen && (!best || lightest(*chosen) < lightest(*best))) best = std::move(chosen);
  }
  return best;
}

}  // namespace cw::slurm
