#pragma once

#include <map>
#include <string>
#include <vector>

#include "sched/slurm/policy.h"

namespace cw::sched {

/// The tree of associations, with their decaying usage and the fair-share factors that follow.
class Shares {
 public:
  Shares(const slurm::Directory& directory, const PriorityRules& rules);

  /// A user's association with an account. One that the cluster file lacks is made, with one share.
  int association(const slurm::Ticket& ticket, std::string_view partition);
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }

  /// Usage is summed and decayed once a period, the first at `time`.
  void begin(Seconds time) { next_period_ = time; }
  void advance(Seconds now);
  [[nodiscard]] Seconds next_period() const { return next_period_; }

  /// From `now` on, its jobs use so much more each second.
  void change_rate(int association, double change, Seconds now);

  /// From 0 to 1, as of the last period.
  double factor(int association) {
    if (stale_) weigh();
    return nodes_[association].factor;
  }

 private:
  struct Node {
    int parent = 0;
    bool is_user = false;
    bool defers = false;  ///< Its share is `parent`.
    double shares = 1;
    std::vector<int> children;

    double usage = 0;
    double rate = 0;
    double promised = 0;  ///< What it will have used in this period if the rate stays.
    double level = 0;
    double factor = 1;
  };

  int add(int parent, const Association* source, bool is_user);
  int account(const std::string& name);
  int member(const std::string& user, const std::string& account, const Association* source);

  void weigh();
  void rank(std::vector<int> siblings, int& next, int& shared, bool tied);
  void weigh_classically(int parent, double share, double usage);

  const slurm::Directory* directory_;
  const PriorityRules* rules_;
  std::vector<Node> nodes_;  ///< The root first, and each before its children.
  std::map<std::string, int> accounts_;
  std::map<std::tuple<std::string, std::string, const Association*>, int> members_;
  Seconds next_period_ = 0;
  bool stale_ = true;
};

}  // namespace cw::sched
