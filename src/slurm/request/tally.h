#pragma once

#include <span>

#include "slurm/request/choice.h"

namespace cw::slurm {

/// What a job still needs during one try at choosing its nodes. Candidates are named by their
/// indexes, and their offers are trimmed as they are taken.
class Tally {
 public:
  using Some = std::span<const std::size_t>;

  Tally(const Job& job, std::vector<Candidate>& candidates, NodeCount count);

  /// Takes the nodes of --nodelist, and sizes up the others. False if one of those cannot serve.
  bool take_required();
  void take(std::size_t i);

  [[nodiscard]] const std::vector<Candidate>& candidates() const { return *candidates_; }
  [[nodiscard]] bool is_taken(std::size_t i) const { return taken_[i]; }

  /// The CPUs that the job could use there; zero if the node is of no use.
  [[nodiscard]] Count usable(std::size_t i) const { return usable_[i]; }

  [[nodiscard]] Count cpus_wanted() const { return cpus_; }
  [[nodiscard]] Count nodes_wanted() const { return nodes_; }
  [[nodiscard]] Count nodes_allowed() const { return room_; }

  /// Whether it would have its resources, or all that it must have, if it also got these nodes.
  [[nodiscard]] bool has_gres(Some more) const;
  [[nodiscard]] bool suffices(Some more) const;

  /// Whether it has all that it wants, or may take no more.
  [[nodiscard]] bool is_done() const {
    return room_ == 0 || (nodes_ <= 0 && cpus_ <= 0 && has_gres({}));
  }

 private:
  Count trim(Offer& offered, Count cpus) const;
  Count count_gres(Offer& offered, Count cpus);

  const Job* job_;
  std::vector<Candidate>* candidates_;
  Count spare_nodes_;  ///< Wanted, and not demanded.
  std::vector<Count> usable_;
  std::vector<bool> taken_;
  std::vector<Count> found_;

  // What is still needed, or still allowed.
  Count cpus_;
  Count least_nodes_;
  Count room_;
  Count nodes_;
  Count budget_;
  Count tasks_;
};

/// Without a topology: light nodes first, and among those the smallest run of neighbours that is
/// enough.
void take_neighbours(Tally& tally);

/// With topology/tree: light nodes first, and among those the fewest leaf switches.
void take_by_switch(Tally& tally);

}  // namespace cw::slurm
