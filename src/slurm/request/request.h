#pragma once

#include <optional>
#include <string>
#include <vector>

#include "slurm/request/options.h"
#include "slurm/request/values.h"

namespace cw::slurm {

/// GPUs or another generic resource. An empty type is any.
struct GresRequest {
  std::string name;
  std::string type;
  Count per_job = 0;
  Count per_node = 0;
  Count per_socket = 0;
  Count per_task = 0;
  std::string option;  ///< The one that asked for it.

  [[nodiscard]] bool is_gpu() const { return name == "gpu"; }

  /// How many a job of that shape needs.
  [[nodiscard]] Count total(Count nodes, Count sockets_per_node) const {
    if (per_job > 0) return per_job;
    return times(per_node > 0 ? per_node : times(per_socket, sockets_per_node), nodes);
  }
};

/// A job as it reaches the controller. A count of zero was not stated.
struct Request {
  std::vector<std::string> partitions;
  std::string account;
  std::string qos;

  Count min_nodes = 0;
  Count max_nodes = 0;
  Count tasks = 0;
  Count cpus = 0;  ///< The least for the whole job.
  Count cpus_per_task = 0;
  Count cpus_per_node = 0;  ///< The least on each.
  Count tasks_per_node = 0;
  Count tasks_per_socket = 0;
  Count tasks_per_core = 0;
  Count sockets_per_node = 0;
  Count cores_per_socket = 0;
  Count threads_per_core = 0;

  std::vector<GresRequest> gres;
  Count tasks_per_gpu = 0;
  Count cpus_per_gpu = 0;
  Count memory_per_gpu = 0;

  std::optional<Memory> memory;
  Count disk = 0;
  Count time = 0;
  Count least_time = 0;

  std::string constraint;
  std::vector<std::string> hosts;
  std::vector<std::string> excluded_hosts;
  std::string licenses;
  std::string array;

  bool states_tasks = false;       ///< Before the controller infers any.
  bool implied_max_nodes = false;  ///< Whether the controller took it from the tasks.
  bool exclusive = false;
  bool overcommit = false;
  bool fewest_nodes = false;
  bool held = false;

  [[nodiscard]] bool wants_gpus() const;
};

/// Why Slurm will not do something.
struct Objection {
  std::string option;  ///< The one most to blame, or empty.
  std::string why;
  std::string slurm_says;  ///< Its own error, where it refuses the job.
  std::string wants_more;  ///< The resource, as limits name it, of which the job has too little.
};

struct ReadRequest {
  Request request;
  std::vector<PlacedMistake> mistakes;  ///< Any error among them stops the command.
};

/// What the command makes of its options, with all that it infers from them.
ReadRequest read_request(const Options& options, SlurmVersion version);

}  // namespace cw::slurm
