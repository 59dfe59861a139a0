#pragma once

#include <string>
#include <vector>

#include "model/inventory.h"

/// What the file's intent comes to in Slurm. The writer, the rules and the lab's checks all ask
/// here.
namespace cw::slurm {

/// The partition's memory keys, with the cluster's where it has none. If that leaves no default,
/// Slurm would give every job the whole of a node's memory; one is derived unless the site is
/// adopted.
MemoryPolicy memory_policy(const Inventory& inventory, const Partition& partition);

/// The most that `--mem` can ask of one node. Under a cap per CPU, that is what all its CPUs bring.
Bytes largest_memory_request(const NodeClass& nodes, const MemoryPolicy& policy);

/// What the smallest job gets if it asks for no memory. Slurm gives out whole cores.
Bytes default_memory_of_one_core(const NodeClass& nodes, const MemoryPolicy& policy);

/// The partition's limits, with `gpus: none` as a limit of zero.
Limits limits_of(const Partition& partition);

/// Slurm keeps a partition's limits in a QOS. This is the name of the one that holds `limits_of`.
std::string partition_qos_name(const Partition& partition);

/// The QOS that the partition names, by its key or by pass-through; empty if it names none.
std::string named_qos(const Partition& partition);

/// Whether the cluster has a slurmdbd, or these settings of a whole slurm.conf name one.
bool uses_database(const Settings& slurm_conf);
bool uses_database(const Cluster& cluster);

/// What becomes of a job that is past a limit of this QOS, or of its account under this QOS.
OverLimit over_limit(const Cluster& cluster, std::string_view qos);

/// Whether jobs must belong to a known user and account. Slurm enforces no limit without that.
bool enforces_accounting(const Cluster& cluster);

/// The account that is made for a cluster that enforces accounting and declares none.
inline constexpr std::string_view fallback_account = "users";

inline constexpr Duration longest_backfill_window = Duration::from_days(30);
Duration backfill_window(const Cluster& cluster);
Duration backfill_resolution(const Cluster& cluster);

/// Whether SelectType is select/linear.
bool selects_whole_nodes(const SlurmSetup& slurm);

/// Whether jobs are placed by their memory as well as their CPUs. A partition's settings can
/// overrule the cluster's.
bool books_memory(const SlurmSetup& slurm, const Settings& partition = {});

/// Whether priority is a sum of weights, and not the order of submission.
bool weighs_priority(const SlurmSetup& slurm);

bool has_gpus(const Cluster& cluster);

/// Whether a gres.conf record has slurmd find the devices itself.
bool autodetects(const Settings& record);

/// The type in `--gres=gpu:TYPE:1`; empty for a GPU with neither a type nor a name.
std::string gres_type(const Gpus& gpus);

/// "gpu:h200:2", as in a node's Gres and a job's --gres.
std::string gpu_request(const Gpus& gpus, std::int64_t count);

/// Slurm has one TmpFS for all nodes. This is the first class's scratch path, or empty.
std::string scratch_path(const Cluster& cluster);

/// The class's GPUs of each type.
std::vector<Gpus> gpu_kinds(const NodeClass& nodes);

/// The gres.conf records that we derive for the class's GPUs, without their NodeName.
std::vector<Settings> gpu_records(const NodeClass& nodes);

/// The class's records in gres.conf: those passed through, and ours unless they replace it.
std::vector<Settings> gres_records(const NodeClass& nodes);

/// The paths in a record's `File`: "/dev/nvidia[0-3]" gives four.
std::vector<std::string> device_files(const Settings& record);

}  // namespace cw::slurm
