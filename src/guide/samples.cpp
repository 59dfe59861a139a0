#include "guide/samples.h"

#include <algorithm>

#include "guide/wording.h"
#include "slurm/mechanism.h"
#include "text/text.h"

namespace cw::guide {
namespace {

Places places_in(const Facts& facts, const Queue& queue) {
  return only(places_of(facts), [&](const Place& place) { return place.queue == &queue; });
}

/// The least that the partition takes, but for memory.
Options least_options(const Place& place, bool with_gpu) {
  const auto& queue = *place.queue;
  const auto nodes = std::max<std::int64_t>({1, queue.rules->min_nodes, queue.least("node")});
  const auto each = [&](const char* resource) {
    return static_cast<int>(slurm::divide_up(queue.least(resource), nodes));
  };
  const int gpus = place.has_gpus() ? std::max(each("gres/gpu"), with_gpu ? 1 : 0) : 0;
  return {{nodes > 1 ? fmt::format("--nodes={}", nodes) : ""},
          {each("cpu") > 1 ? fmt::format("--cpus-per-task={}", each("cpu")) : ""},
          gpus > 0 ? gpus_for(slurm::gpu_kinds(*place.nodes).front(), gpus) : Option{}};
}

Option least_memory(const Facts& facts, const Place& place) {
  const auto mib = place.queue->least("mem");
  return mib > 0 ? Option{"--mem=" + slurm::mib_value(mib)}
                 : memory_for(facts, place, 1, Bytes::from_gib(1));
}

}  // namespace

std::optional<Example> smallest_sample(const Facts& facts, const Queue& queue) {
  const auto places = places_in(facts, queue);
  // A default can itself be past a limit, and then the job must state its own.
  for (const auto time : {Duration{}, Duration::from_minutes(10)}) {
    for (const bool states_memory : {false, true}) {
      const auto fitted = fit_first(facts, places, [&](const Place& place) {
        auto options = least_options(place, place.is_for_gpus());
        if (states_memory) options.push_back(least_memory(facts, place));
        return Draft{.options = options, .commands = {program}, .time = time};
      });
      if (fitted) return fitted->example;
    }
  }
  return std::nullopt;
}

std::optional<Example> raised_cpus_sample(const Facts& facts) {
  // Slurm's releases round differently unless the CPUs that it needs are a multiple of those asked.
  constexpr int asked = 4;
  const auto capped = only(places_of(facts), [](const Place& place) {
    return place.queue->memory.max_memory_per_cpu && !place.queue->whole_nodes;
  });
  const auto fitted = fit_first(
      facts, capped, [](const Place& /*place*/) { return 5; }, 2,
      [&](const Place& place, int times) {
        const auto mib = place.queue->memory.max_memory_per_cpu.value().mib() * asked * times;
        return Draft{.options = {{fmt::format("--cpus-per-task={}", asked)},
                                 {"--mem=" + slurm::mib_value(mib)}},
                     .commands = {program}};
      });
  if (!fitted || fitted->example.promise.value().cpus <= asked) return std::nullopt;
  return fitted->example;
}

std::optional<std::int64_t> largest_memory_request(const Facts& facts, const Queue& queue) {
  const auto places = places_in(facts, queue);
  if (places.empty() || !facts.books_memory()) return std::nullopt;
  const auto ceiling = [&](const Place& place) {
    return slurm::largest_memory_request(*place.nodes, queue.memory).mib();
  };
  const auto roomiest = std::ranges::max(places, {}, ceiling);
  const auto fits = [&](std::int64_t mib) {
    auto options = least_options(roomiest, true);
    options.push_back({"--mem=" + slurm::mib_value(mib)});
    return fit(facts, roomiest, {.options = options, .commands = {program}}).has_value();
  };
  if (!has_known_memory(*roomiest.nodes)) return std::nullopt;
  // The hardware's figure stands unless a limit is lower.
  if (fits(ceiling(roomiest))) return ceiling(roomiest);
  const auto least = std::max<std::int64_t>(queue.least("mem"), 1);
  return fits(least) ? std::optional(largest_that(least, ceiling(roomiest), fits)) : std::nullopt;
}

Option memory_unless_default(const Facts& facts, const Place& place) {
  return place.queue->memory.has_default() ? Option{}
                                           : memory_for(facts, place, 1, Bytes::from_gib(1));
}

Places places_with(const Places& places, const GpuKind& kind) {
  return only(places, [&](const Place& place) {
    return place.has_gpus() && std::ranges::count(kind.classes, place.nodes) > 0;
  });
}

Places interactive_first(Places places) {
  if (places.empty()) return places;
  std::ranges::stable_partition(places, [best = places.front()](const Place& place) {
    return text::lower(place.queue->name).find("interact") != std::string::npos &&
           obstacles(place) <= obstacles(best) && (best.has_gpus() || !place.has_gpus());
  });
  return places;
}

std::vector<const GpuKind*> featured_gpus(const Facts& facts) {
  constexpr std::size_t most = 6;
  std::vector<const GpuKind*> kinds;
  for (const auto& kind : facts.gpus) {
    const auto same_type = [&](const GpuKind* other) { return other->type == kind.type; };
    if (std::ranges::none_of(kinds, same_type)) kinds.push_back(&kind);
  }
  std::ranges::stable_sort(kinds, std::greater{}, &GpuKind::devices);
  kinds.resize(std::min(kinds.size(), most));
  return kinds;
}

int gpus_per_node(const Place& place, const GpuKind& kind) {
  int devices = 0;
  for (const auto& gpus : slurm::gpu_kinds(*place.nodes))
    devices += slurm::gres_type(gpus) == kind.type ? gpus.device_count() : 0;
  return devices;
}

Options gpu_options(const Facts& facts, const Place& place, const GpuKind& kind, int gpus,
                    bool task_per_gpu) {
  const auto& nodes = *place.nodes;
  const int cores_each = std::clamp(job_cores(nodes) / nodes.gpu_devices(), 1, 4);
  const int cpus_each = cores_each * nodes.cpus_per_core();
  return {gpus_for(kind.gpus, gpus),
          {task_per_gpu ? fmt::format("--ntasks-per-node={}", gpus) : "", "A task for each GPU"},
          {fmt::format("--cpus-per-task={}", cpus_each), "CPUs to feed the GPU"},
          memory_for(facts, place, cores_each * gpus, Bytes::from_gib(8))};
}

}  // namespace cw::guide
