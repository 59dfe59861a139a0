#pragma once

#include "sched/slurm/state.h"

namespace cw::sched {

/// One cycle of backfill's view of the future: running jobs end at their limits, and waiting jobs
/// reserve whole nodes.
///
/// Slurm keeps the free nodes of each slice of time, and intersects them for each job. We keep the
/// *openings*: each time at which a node gains room, and until when it is unreserved from then. A
/// job's earliest start is found in one walk over them, which stops as soon as there is enough.
class Plan {
 public:
  explicit Plan(const State& state);

  /// Starts afresh from the state.
  void reset();

  /// Whether the job would have room now, and end before any of those nodes is reserved.
  bool fits_now(const Option& option);

  /// The nodes that are not reserved before such a job would end.
  const NodeMask& unreserved(Seconds limit);

  /// Reserves nodes for the job at the earliest time within the window. False if there is none.
  bool reserve(const Option& option);

  /// Reserves the nodes on which the job waits for its victims.
  void reserve_now(const Option& option, std::span<const Berth> berths);

  /// Takes note of a job that has just started.
  void occupy(const Option& option, std::span<const Berth> berths);

  /// The slices of time that Slurm would hold.
  [[nodiscard]] Count slices() const { return 1 + std::ssize(edges_); }

 private:
  static constexpr Seconds never = std::numeric_limits<Seconds>::max();

  struct Opening {
    Seconds until = never;
    Seconds time = 0;
    int node = 0;
    int earlier = -1;  ///< The last made for this node before it.
    Room room;
  };

  /// What none of some openings exceeds. It is tightened as they are searched.
  struct Bound {
    Seconds until = never;
    int cores = std::numeric_limits<int>::max();

    void widen(Seconds other_until, int other_cores) {
      until = std::max(until, other_until);
      cores = std::max(cores, other_cores);
    }
  };

  /// The openings of one time.
  struct Moment {
    Seconds time = 0;
    Bound bound;
    int first = 0;
    int last = 0;
    bool ends_jobs = false;  ///< And not reservations.
  };

  /// A node that the job in hand could have.
  struct Find {
    Spot spot;
    Seconds until = 0;
  };

  void look_ahead();
  void open(int node, Seconds time, Seconds until, const Room& room);
  void add_moment(Seconds time, std::size_t first, bool ends_jobs);
  [[nodiscard]] Opening at(int node, Seconds time) const;
  [[nodiscard]] Room with_prey(const Opening& opening, const Standing& standing) const;

  void start_search(std::size_t spare);
  std::optional<Seconds> earliest(const Option& option);
  bool gather(const Option& option, Moment& moment);
  Bound scan(const Option& option, std::span<const Opening> openings, Seconds start, bool& any);
  bool consider(const Option& option, const Opening& opening);
  [[nodiscard]] bool has_plenty() const { return enough_ && finds_.size() >= *enough_ + spare_; }
  [[nodiscard]] bool is_certain(const Option& option, Seconds start) const;

  bool suffices(const Option& option, Seconds start);
  [[nodiscard]] Seconds end_of_batch(Seconds first_end, Seconds time) const;
  void block(Seconds start, Seconds limit);
  [[nodiscard]] Seconds round_down(Seconds time, Seconds step) const;

  const State* state_;
  const BackfillRules* rules_;
  Seconds phase_;  ///< Slurm rounds by the wall clock.
  bool looked_ahead_ = false;

  std::vector<Opening> openings_;
  std::vector<Moment> moments_;  ///< By time. The first is now.
  std::vector<Bound> bounds_;    ///< By block of openings.
  std::vector<int> latest_;      ///< By node: its last opening, or -1.
  std::vector<Seconds> edges_;
  std::vector<Room> rooms_;
  NodeMask mask_;

  std::vector<Find> finds_;
  std::vector<int> find_of_;  ///< By node; valid only if that find names it.
  Supply supply_;
  std::optional<std::size_t> enough_;  ///< The finds that it took to be certain.
  std::size_t spare_ = 0;              ///< How many more are worth having.

  Seconds first_expiry_ = never;
  std::vector<Spot> spots_;
};

}  // namespace cw::sched
