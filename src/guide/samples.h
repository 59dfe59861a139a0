#pragma once

#include <optional>
#include <vector>

#include "guide/request.h"

/// Small jobs that more than one page, or one page many times, has a use for.
namespace cw::guide {

/// The least that must be said to run in the partition; with a GPU, if it is there for GPUs.
std::optional<Example> smallest_sample(const Facts& facts, const Queue& queue);

/// A request that a cap on memory per CPU turns into a larger one, if any partition has such a cap.
std::optional<Example> raised_cpus_sample(const Facts& facts);

/// The most MiB that `--mem` can ask for in the partition, if Slurm books memory.
std::optional<std::int64_t> largest_memory_request(const Facts& facts, const Queue& queue);

/// `--mem` for one core, where the partition has no default and so would book a node's all.
Option memory_unless_default(const Facts& facts, const Place& place);

/// The places that give out this kind of GPU.
Places places_with(const Places& places, const GpuKind& kind);

/// The places, with those of partitions that are named for interactive work first, unless they
/// are harder to enter than the best, or would idle GPUs that it does not.
Places interactive_first(Places places);

/// The kinds of GPU that get examples of their own: the most numerous few.
std::vector<const GpuKind*> featured_gpus(const Facts& facts);

/// The GPUs of that kind in one of the place's nodes.
int gpus_per_node(const Place& place, const GpuKind& kind);

/// GPUs, with cores and memory to feed them. With `task_per_gpu` each GPU has its own task.
Options gpu_options(const Facts& facts, const Place& place, const GpuKind& kind, int gpus,
                    bool task_per_gpu);

}  // namespace cw::guide
