#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "explain/explain.h"
#include "model/inventory.h"
#include "slurm/conf/derive.h"

namespace cw::guide {

/// A partition as its users meet it. All of this is read from the settings that Slurm is given, so
/// that what a site passes through counts as much as what it states as intent.
struct Queue {
  const slurm::Queue* rules = nullptr;
  const Partition* partition = nullptr;
  std::string name;
  std::vector<Share> shares;
  Settings settings;  ///< Its line in slurm.conf.
  Settings limits;    ///< Those of its QOS, if Slurm enforces them.

  bool is_default = false;
  bool is_open = true;  ///< Whether an ordinary job can start there.
  bool whole_nodes = false;
  bool gives_gpus = false;
  Duration max_time;
  MemoryPolicy memory;
  Access access;

  std::optional<PreemptMode> preempted;   ///< How, if another partition can take its nodes.
  std::vector<std::string> preempted_by;  ///< Those of the preemptors that users can see.

  [[nodiscard]] bool holds(const NodeClass& nodes) const;

  /// How much of a resource, such as "mem" or "gres/gpu", each job must ask for; or zero.
  [[nodiscard]] std::int64_t least(std::string_view resource) const;
};

/// The GPUs of one model and type, and the classes that have them.
struct GpuKind {
  Gpus gpus;
  std::string type;
  std::vector<const NodeClass*> classes;
  std::int64_t devices = 0;
};

/// What the pages are written from. It points into the inventory, which must outlive it.
struct Facts {
  explicit Facts(const Inventory& described);

  const Inventory& inventory;
  const Cluster& cluster;
  const GuideText& text;

  explain::Adviser adviser;

  std::string title;
  const Settings& settings;  ///< slurm.conf's own.
  std::vector<slurm::QosRecord> qos;

  // These leave out nodes that are declared for the future, as sinfo does; so do a queue's shares.
  std::vector<Share> shares;
  std::vector<std::reference_wrapper<const NodeClass>> classes;

  std::vector<Queue> queues;  ///< Hidden partitions are left out.
  std::vector<GpuKind> gpus;

  [[nodiscard]] const Queue* default_queue() const;
  [[nodiscard]] std::vector<std::string> queues_with(
      const std::vector<const NodeClass*>& wanted) const;
  [[nodiscard]] std::vector<std::string> queues_with(const GpuKind& kind) const;

  /// Whether AccountingStorageEnforce has `rule`, or one that implies it.
  [[nodiscard]] bool enforces(std::string_view rule) const;

  /// Whether Slurm's database has QOS, or accounts, that the file does not describe. An import that
  /// was given no database declares only those that partitions name, and says nothing of them.
  [[nodiscard]] bool lacks_the_qos() const;
  [[nodiscard]] bool lacks_the_accounts() const;

  [[nodiscard]] bool preempts_by(std::string_view plugin) const;
  [[nodiscard]] bool books_memory() const;
  [[nodiscard]] bool has_smt() const;

  /// Whether Slurm confines a job to its own cores, without which pinning does harm.
  [[nodiscard]] bool confines_cores() const;

  /// The architecture of the most nodes.
  [[nodiscard]] Architecture main_architecture() const;

  /// How a job under a QOS is preempted, if a job under another can preempt it.
  [[nodiscard]] std::optional<PreemptMode> preempted(const Qos& victim) const;

  /// The hosts' cables to a network, with their speed if it is known; nothing if they have none.
  [[nodiscard]] std::optional<Link> link(const HostGroup& hosts, const Network& network) const;

  /// What to give ssh, in order of preference; none if the file names no login host.
  [[nodiscard]] std::vector<std::string> login_addresses() const;
};

/// The value of a numeric setting. Slurm's UNLIMITED, like an absent key, gives nothing.
std::optional<std::int64_t> number_in(const Settings& settings, std::string_view key);

/// The value of a setting in one of Slurm's forms for a time.
std::optional<Duration> time_in(const Settings& settings, std::string_view key);

/// False for nodes whose memory Slurm has not been told.
bool has_known_memory(const NodeClass& nodes);

/// False for nodes of which Slurm was told only the CPUs, and takes each for a socket.
bool has_known_layout(const NodeClass& nodes);

/// False for nodes that the configuration keeps down or drained.
bool is_in_service(const NodeClass& nodes);

/// The cores that jobs can have.
int job_cores(const NodeClass& nodes);

/// How many threads to give each rank of a hybrid job: the cores of one L3 cache or NUMA domain,
/// divided evenly until they are few enough for OpenMP to use well.
int threads_per_rank(const NodeClass& nodes);

/// Whether the GPUs have links of their own to each other. A bridge may not be fitted.
bool has_direct_links(const Gpus& gpus);

/// In all those nodes; zero unless it is known of each.
std::int64_t installed_mib(const std::vector<Share>& shares);

}  // namespace cw::guide
