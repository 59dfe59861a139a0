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

Option fewest_nodes(const Queue& queue) {
  const auto least = queue.rules->min_nodes;
  return {least > 1 ? fmt::format("--nodes={}", least) : ""};
}

Option one_gpu(const Place& place) {
  return place.has_gpus() ? gpus_for(slurm::gpu_kinds(*place.nodes).front(), 1) : Option{};
}

}  // namespace

std::optional<Example> smallest_sample(const Facts& facts, const Queue& queue) {
  const auto places = places_in(facts, queue);
  // A default can itself be past a limit, and then the job must state its own.
  for (const auto time : {Duration{}, Duration::from_minutes(10)}) {
    for (const bool states_memory : {false, true}) {
      const auto fitted = fit_first(facts, places, [&](const Place& place) {
        const auto memory =
            states_memory ? memory_for(facts, place, 1, Bytes::from_gib(1)) : Option{};
        return Draft{.options = {fewest_nodes(queue), one_gpu(place), memory},
                     .commands = {program},
                     .time = time};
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
    const Options options{
        fewest_nodes(queue), one_gpu(roomiest), {"--mem=" + slurm::mib_value(mib)}};
    return fit(facts, roomiest, {.options = options, .commands = {program}}).has_value();
  };
  // The hardware's figure stands unless a limit is lower.
  std::int64_t fitting = 1;
  std::int64_t too_much = ceiling(roomiest);
  if (!has_known_memory(*roomiest.nodes) || !fits(fitting)) return std::nullopt;
  if (fits(too_much)) return too_much;
  while (too_much - fitting > 1) {
    const auto middle = (fitting + too_much) / 2;
    (fits(middle) ? fitting : too_much) = middle;
  }
  return fitting;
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
  std::ranges::stable_partition(places, [](const Place& place) {
    return text::lower(place.queue->name).find("interact") != std::string::npos;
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
