#pragma once

#include <deque>
#include <set>
#include <span>

#include "sched/schedule.h"
#include "sched/slurm/allocator.h"
#include "sched/slurm/shares.h"
#include "sched/slurm/standing.h"
#include "slurm/request/queued_job.h"

namespace cw::sched {

/// A job in one of its partitions.
struct Option {
  const Shape* shape = nullptr;
  const Standing* standing = nullptr;
  Seconds limit = 0;
  double priority = 0;  ///< All but what comes of age and fair share.
};

/// What submission makes of a job. Jobs that are alike share one.
struct Profile {
  std::vector<Option> options;  ///< Empty if it can never run.
  int loss = Schedule::none;    ///< Then, why not.
  int owner = 0;
  bool requeues = false;
};

/// Puts every job to the request rules, once for each kind of job, while the cluster is idle.
class Intake {
 public:
  /// It fills in the schedule's owners, and adds to its reasons and notes.
  Intake(const slurm::Controller& controller, const Policy& policy, const Workload& workload,
         const Nodes& nodes, Schedule& schedule);

  [[nodiscard]] const Profile& profile(int job) const { return *profile_of_[job]; }
  [[nodiscard]] int shapes() const { return static_cast<int>(shapes_.size()); }
  [[nodiscard]] int users() const { return static_cast<int>(users_.size()); }

  Allocator allocator;
  Meters meters;
  Shares shares;

 private:
  /// An `Ask`, as sbatch reads it.
  struct Reading {
    slurm::Allowed<slurm::Request> request;
    double nice = 0;
    bool requeues = false;
  };

  struct Place {
    slurm::Allowance allowance;
    Standing standing;
  };

  Reading read(const Ask& ask);
  slurm::Submitter submitter_for(const Owner& owner);
  Profile admit(const Job& job, const Reading& reading, const slurm::Submitter& submitter);
  slurm::Allowed<Option> option(int ask, const slurm::QueuedJob& queued, const slurm::Queue& queue);
  const Place& place(const slurm::Ticket& ticket, const slurm::Queue& queue);
  slurm::Allowed<const Shape*> shape(slurm::Job job, slurm::NodeCount count);
  const NodeMask& usable_nodes(const slurm::Job& job);
  void write_notes();

  const slurm::Controller* controller_;
  const Policy* policy_;
  const Nodes* nodes_;
  Schedule* schedule_;
  Ranks ranks_;

  std::deque<Shape> shapes_;
  std::deque<Profile> profiles_;
  std::vector<const Profile*> profile_of_;
  std::map<std::tuple<int, const slurm::Queue*, Count, Count>, slurm::Allowed<const Shape*>>
      shape_of_;
  std::map<std::pair<int, const slurm::Queue*>, Place> places_;
  std::map<std::string, NodeMask> masks_;
  std::map<Owner, int> owners_;
  std::map<std::string, int> users_;
  std::map<std::string, int> losses_;

  std::set<std::string> ignored_options_;
  std::set<std::string> unknown_accounts_;
  std::set<std::string> unknown_qos_;
};

}  // namespace cw::sched
