#include <algorithm>

#include "guide/pages/pages.h"
#include "guide/samples.h"
#include "guide/wording.h"
#include "slurm/mechanism.h"

namespace cw::guide {
namespace {

constexpr auto a_moment = Duration::from_minutes(5);

void nodes(Chapter& page, const Facts& facts, const Places& places) {
  page.section("Partitions and nodes");
  page.say("How many nodes each partition has, as allocated, idle, other and total:");
  page.query("sinfo --summarize");
  if (places.empty()) return;
  const auto& queue = *places.front().queue;
  const auto members = facts.inventory.nodes(*queue.partition);
  const std::string host(std::ranges::find(members, places.front().nodes, &Node::node_class)->name);
  page.say("Each node of a partition, with its state, CPUs, memory in MiB, GPUs and features:");
  page.query(fmt::format("sinfo --partition={} --Node --format='%N %T %c %m %G %f'", queue.name));
  page.say("All that Slurm knows of one partition, or of one node:");
  page.query("scontrol show partition " + queue.name);
  page.query("scontrol show node " + host, {host});
}

void hardware(Chapter& page, const Facts& facts, const Places& places) {
  page.section("The hardware itself");
  const auto processors = fit_first(facts, interactive_first(places), [&](const Place& place) {
    return Draft{.options = {memory_unless_default(facts, place)},
                 .commands = {"bash", "-c", "lscpu; free -h"},
                 .time = a_moment};
  });
  if (processors) {
    page.say("A short job shows a compute node's processors and memory:");
    page.show(processors->example);
  }
  for (const auto* kind : featured_gpus(facts)) {
    const auto fitted =
        fit_first(facts, interactive_first(places_with(places, *kind)), [&](const Place& place) {
          return Draft{
              .options = {gpus_for(kind->gpus, 1), memory_unless_default(facts, place)},
              .commands = {kind->gpus.vendor == GpuVendor::amd ? "rocm-smi" : "nvidia-smi"},
              .time = a_moment};
        });
    if (!fitted) continue;
    page.say("To see a GPU and its driver:");
    page.show(fitted->example);
    return;
  }
}

void jobs(Chapter& page, const Facts& facts) {
  page.section("Your jobs");
  page.say("Those that are waiting or running:");
  page.query("squeue --me");
  page.say(
      "`scontrol show job JOBID` tells all about one of them, with what it was really given, and "
      "`scancel JOBID` ends it.");
  if (!slurm::uses_database(facts.cluster)) return;
  page.say("Those of the last week, with how they ended and what they used:");
  page.query(
      "sacct --starttime=now-7days --format=JobID,JobName,State,Elapsed,AllocCPUS,TotalCPU,MaxRSS");
  page.say(
      "Size your next request from `Elapsed` and `MaxRSS`. A `TotalCPU` far below `Elapsed` × "
      "`AllocCPUS` means that most of the CPUs stood idle.");
}

}  // namespace

void write_monitoring(Chapter& page, const Facts& facts) {
  page.say(
      "This guide describes the cluster as it is configured. These commands show it as it is now.");
  page.prose(facts.text.pages.monitoring);
  const auto places = places_of(facts);
  nodes(page, facts, places);
  hardware(page, facts, places_of(facts, Size::part_of_a_node));
  jobs(page, facts);
}

}  // namespace cw::guide
