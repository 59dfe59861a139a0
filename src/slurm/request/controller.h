#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/inventory.h"
#include "slurm/directory.h"
#include "slurm/request/quota.h"
#include "slurm/request/values.h"

namespace cw::slurm {

struct NodeGres {
  std::string name;
  std::string type;
  Count count = 0;
};

/// A NodeName line.
struct NodeType {
  const NodeClass* source = nullptr;
  Count sockets = 1;
  Count cores_per_socket = 1;
  Count threads = 1;  ///< Of a core, whether or not Slurm counts them.
  Count cpus = 1;
  Count reserved_cores = 0;
  Count memory = 1;
  Count reserved_memory = 0;
  Count disk = 0;
  std::vector<std::string> features;
  std::vector<NodeGres> gres;
  bool in_service = true;

  /// 1 where the site gives CPUs as the number of cores.
  [[nodiscard]] Count cpus_per_core() const {
    return cpus >= sockets * cores_per_socket * threads ? threads : 1;
  }
  [[nodiscard]] Count job_cores() const {
    return std::min(sockets * cores_per_socket, cpus) - reserved_cores;
  }
  [[nodiscard]] Count job_cpus() const { return job_cores() * cpus_per_core(); }
  [[nodiscard]] Count job_memory() const { return memory - reserved_memory; }

  /// An empty type is any.
  [[nodiscard]] Count gres_count(std::string_view name, std::string_view type = "") const;
};

/// Switches, by their lines in topology.conf.
struct Wiring {
  std::size_t leaf = 0;
  std::size_t tree = 0;
};

struct Host {
  std::string_view name;
  const NodeType* type;
  Count weight = 1;
  std::optional<Wiring> wiring;
};

/// What SelectType gives out, and whether it books memory.
struct Selection {
  enum class Unit : std::uint8_t { cpu, core, socket, node };

  Unit unit = Unit::core;
  bool books_memory = true;
  bool one_task_per_core = false;
  bool counts_gpus_by_job = true;  ///< Only cons_tres knows --gpus and its kin.
};

/// A PartitionName line, with what it inherits from the rest of slurm.conf.
struct Queue {
  const Partition* source = nullptr;
  Settings settings;

  std::string name;
  std::vector<std::size_t> hosts;  ///< Indexes into the controller's, rising.
  Count cpus = 0;
  Selection selection;

  Count max_time = unlimited;
  std::optional<Count> default_time;
  Count min_nodes = 0;
  Count max_nodes = unlimited;
  Count max_cpus_per_node = unlimited;
  Memory default_memory;
  std::optional<Memory> max_memory;
  Count cpus_per_gpu = 0;
  Count memory_per_gpu = 0;
  bool exclusive = false;

  Access access;
  std::string qos;
  bool restricted = false;  ///< To root, or to reservations.
  bool hidden = false;
  bool accepts = true;
  bool schedules = true;
  std::string alternate;

  Count tier = 1;
  Count priority = 1;
  bool preemptible = false;
  std::map<std::string, double> billing;  ///< By resource; memory by the MiB.
};

/// What slurmctld knows of a cluster with no jobs. It is read from the settings that we would
/// write, so what is passed through counts like the rest. It points into the inventory.
class Controller {
 public:
  enum class Enforce : std::uint8_t { no, any, all };

  explicit Controller(const Inventory& source);
  Controller(const Controller&) = delete;
  Controller(Controller&&) = delete;
  Controller& operator=(const Controller&) = delete;
  Controller& operator=(Controller&&) = delete;
  ~Controller() = default;

  [[nodiscard]] const Cluster& cluster() const { return directory.cluster(); }
  [[nodiscard]] const Host* host(std::string_view name) const;
  [[nodiscard]] const Queue* queue(std::string_view name) const { return find_named(queues, name); }
  [[nodiscard]] const Queue* default_queue() const;

  /// The partitions whose jobs can take nodes from those of `victim`.
  [[nodiscard]] std::vector<const Queue*> preemptors(const Queue& victim) const;

  /// Whether AccountingStorageEnforce has "associations", "qos", "limits" or "safe", or what
  /// implies it.
  [[nodiscard]] bool enforces(std::string_view what) const;

  [[nodiscard]] bool admits_account(const Queue& queue, const std::string& account) const;
  [[nodiscard]] static bool admits_qos(const Queue& queue, const std::string& qos);

  const Inventory* inventory;
  SlurmVersion version;
  Directory directory;
  Settings settings;  ///< slurm.conf, but for nodes and partitions.
  Enforce partition_limits = Enforce::no;
  bool has_tree = false;  ///< Then a host without wiring gets no job.
  std::vector<NodeType> types;
  std::vector<Host> hosts;  ///< By name, with numbers in their order, as Slurm holds them.
  std::vector<Queue> queues;
  std::vector<Quotas> qos;
};

}  // namespace cw::slurm
