#pragma once

#include <vector>

#include "sched/slurm/node_mask.h"
#include "sched/slurm/room.h"
#include "slurm/request/controller.h"

namespace cw::sched {

/// All that a node of this type can give to jobs.
Room room_of(const slurm::NodeType& type);

/// The controller's hosts, and what is free on each.
class Nodes {
 public:
  /// What the choice of nodes goes by.
  struct Node {
    int type = 0;
    int leaf = -1;  ///< Without a topology, -1.
    int tree = 0;
    int cores = 0;

    slurm::Count weight = 0;
  };

  explicit Nodes(const slurm::Controller& controller);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const Node& operator[](int node) const { return nodes_[node]; }
  [[nodiscard]] const Room& free(int node) const { return free_[node]; }
  [[nodiscard]] const std::vector<Room>& free() const { return free_; }

  [[nodiscard]] bool is_empty(int node) const { return free_[node].cores == nodes_[node].cores; }

  /// Whether a job may span any of them.
  [[nodiscard]] bool are_joined() const { return joined_; }

  /// Those in service, and those of them that have a free core.
  [[nodiscard]] const NodeMask& working() const { return working_; }
  [[nodiscard]] const NodeMask& open() const { return open_; }

  void take(const Berth& berth);
  void give_back(const Berth& berth);

 private:
  std::vector<Node> nodes_;
  std::vector<Room> free_;
  NodeMask working_;
  NodeMask open_;
  bool joined_ = true;
};

}  // namespace cw::sched
