#pragma once

#include "diag/codes/info.h"

namespace cw {

/// What `check` says of a cluster file.
// clang-format off
inline constexpr auto design_codes = std::to_array<CodeInfo>({
    {"syntax", Severity::error, "The file is not one YAML document."},
    {"over-limit", Severity::error, "The input is past one of the stated limits of size."},
    {"unsupported-format", Severity::error, "The file's `format` is one that this release does not know."},
    {"duplicate-key", Severity::error, "A key stands twice in one mapping."},
    {"unknown-key", Severity::error, "A key is misspelt or in the wrong place."},
    {"missing-key", Severity::error, "A key that has no default is absent."},
    {"bad-value", Severity::error, "A value is of the wrong kind, or out of range."},
    {"missing-unit", Severity::error, "A quantity has no unit, or one that can be read in two ways."},
    {"bad-name", Severity::error, "A name holds characters that Slurm or the system would read as something else."},
    {"bad-host-range", Severity::error, "A host range is malformed."},
    {"unknown-part", Severity::error, "A CPU, GPU or microarchitecture is neither in the catalogue nor described in place."},
    {"conflicting-keys", Severity::error, "Two keys that exclude each other are both set."},
    {"dangling-name", Severity::error, "A name refers to nothing in the file."},
    {"undeclared-group", Severity::warning, "A file with no groups and no accounts names one in `access`; it is taken for a Unix group."},
    {"duplicate-name", Severity::error, "Two things would have the same name or id in Slurm or on the system."},
    {"duplicate-host", Severity::error, "A host is listed twice, or in two node classes."},
    {"circular-reference", Severity::error, "Accounts are each other's parents, or partitions or QOS preempt each other."},
    {"no-controller", Severity::warning, "No controller is named, so a host name is assumed."},
    {"backup-without-state", Severity::error, "A backup controller has no shared directory to read the queue from."},
    {"address-conflict", Severity::error, "Addresses or ports collide, or hosts do not fit their subnet."},
    {"impossible-hardware", Severity::error, "A node class contradicts its parts: sockets, threads, caches, NUMA or reserved resources."},
    {"memory-over-installed", Severity::error, "Slurm is told of more memory than the kernel can report, so the node will drain."},
    {"nominal-memory", Severity::warning, "The memory looks like the size on the invoice, which the kernel never reports in full."},
    {"unused-nodes", Severity::warning, "Nodes are in no partition."},
    {"default-partition", Severity::warning, "No partition is the default, so a job that names none is refused."},
    {"mixed-architectures", Severity::warning, "One partition holds CPUs that cannot run each other's programs."},
    {"default-does-not-fit", Severity::error, "A default is above its own cap or fits no node, so a job that relies on it cannot run."},
    {"default-refused", Severity::warning, "A default is above the limit of some users, whose jobs do not run unless they ask for less."},
    {"stranded-cores", Severity::warning, "At the default memory per CPU, a node's memory runs out before its cores do."},
    {"stranded-memory", Severity::warning, "A cap leaves part of a node's memory out of any job's reach."},
    {"stranded-gpus", Severity::warning, "Defaults or limits leave GPUs that no job can get."},
    {"unmeetable-limit", Severity::error, "Not even the smallest job can meet a limit."},
    {"tight-limit", Severity::warning, "A memory limit is too small for an ordinary job; its unit is probably wrong."},
    {"no-effect", Severity::warning, "A setting can never apply."},
    {"no-access", Severity::warning, "None of the file's users can submit, or can use a partition."},
    {"preemption-impossible", Severity::error, "The preemption that the file asks for cannot happen."},
    {"preemption-side-effect", Severity::warning, "Preemption will do more than the file says: take from a partition that does not ask for it, or cancel jobs meant to be requeued."},
    {"small-jobs-starve", Severity::warning, "The queue policy can keep small jobs waiting behind large ones."},
    {"large-jobs-starve", Severity::warning, "The queue policy can let small jobs overtake a large one for ever."},
    {"unknown-setting", Severity::error, "A passed-through key is not one that the chosen Slurm reads in that place."},
    {"retired-setting", Severity::error, "The chosen Slurm stops on a passed-through key or value."},
    {"outdated-setting", Severity::warning, "The chosen Slurm ignores a passed-through key or value, or has a newer name for it."},
    {"modelled-setting", Severity::error, "A passed-through key would override what the cluster file says in its own terms."},
    {"secret-in-file", Severity::error, "A password or key is in the cluster file."},
    {"missing-site-file", Severity::error, "A daemon needs a file that is neither rendered nor listed as the site's own."},
    {"bad-gres", Severity::error, "A passed-through gres.conf record would stop slurmd or drain the node."},
        {"unstated-memory", Severity::warning, "An adopted site's nodes have no memory stated, so Slurm takes them to have 1 MiB."},
        {"moved-default", Severity::note, "An adopted site leaves a setting to Slurm, whose default for it has changed between releases."},
    {"bad-topology", Severity::warning, "topology.conf names nodes that do not exist, leaves some out, or contradicts the fabric."},
    {"bad-fabric", Severity::error, "A fabric cannot be built or managed as described: its shape, its switches or its subnet managers."},
    {"unsafe-routing", Severity::warning, "A passed-through `routing_engine` can deadlock the fabric, or leave hosts unreachable."},
    {"tolerated-mistake", Severity::warning, "In an adopted site, what would otherwise be an error, but does not keep Slurm from starting."},
    {"published-mismatch", Severity::warning, "What the site publishes is not what the design gives."},
});
// clang-format on

}  // namespace cw
