#include <algorithm>
#include <map>

#include "cabling/cabling.h"
#include "guide/pages/pages.h"
#include "guide/pages/resources.h"
#include "guide/toolchain.h"
#include "guide/wording.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::guide {
namespace {

Markdown unless_zero(std::int64_t number) { return number > 0 ? Markdown(number) : ""; }

Markdown class_notes(const NodeClass& nodes) {
  auto text = sentence(nodes.description);
  std::vector<std::string> kept;
  if (nodes.reserved_cores > 0) kept.push_back(text::count(nodes.reserved_cores, "core"));
  if (nodes.reserved_memory.mib() > 0) kept.push_back(exact_size(nodes.reserved_memory.mib()));
  if (!kept.empty()) text += markup("Each node keeps {} for the system.", text::series(kept));
  if (has_option(nodes.settings, "State", "CLOUD"))
    text += "These nodes start when a job needs them, which takes some minutes.";
  if (!is_in_service(nodes)) text += "These nodes are not in service.";
  return text.empty() ? text : markup("{}: {}", code(nodes.name), text);
}

void node_classes(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  std::vector<Markdown> notes;
  for (const NodeClass& nodes : facts.classes) {
    rows.push_back({code(nodes.name), std::ssize(nodes.hosts), code(host_range(nodes.hosts)),
                    nodes.cores(), facts.has_smt() ? Markdown(nodes.cpus()) : "",
                    has_known_memory(nodes) ? rough_size(nodes.memory.mib()) : "",
                    rough_size(nodes.installed_memory.mib()), gpus_in(nodes),
                    listed(facts.queues_with({&nodes}))});
    notes.push_back(class_notes(nodes));
  }
  page.section("Nodes");
  page.paragraph(
      Markdown("The figures are those of one node.") +=
      std::ranges::any_of(facts.classes, has_known_memory)
          ? "The memory is what Slurm knows of, which is somewhat less than is installed."
          : "");
  page.table({"Class", "Nodes", "Names", "Cores", "Slurm CPUs", "Memory", "Installed memory",
              "GPUs", "Partitions"},
             rows);
  page.bullets(notes);
  if (const auto planned = std::ssize(facts.inventory.nodes()) - totals_of(facts.shares).nodes) {
    page.say("The configuration keeps room for {}, which this guide does not count.",
             text::count(planned, "future node"));
  }
}

void totals(Chapter& page, const Facts& facts) {
  const auto row = [&](const Markdown& name, const Totals& sum, std::int64_t installed) {
    return Cells{name,
                 sum.nodes,
                 sum.cores,
                 facts.has_smt() ? Markdown(sum.cpus) : "",
                 sum.memory_mib > sum.nodes ? rough_size(sum.memory_mib) : "",
                 rough_size(installed),
                 unless_zero(sum.gpus)};
  };
  std::vector<Cells> rows;
  for (const auto& share : facts.shares) {
    const auto& nodes = *share.node_class;
    rows.push_back(
        row(code(nodes.name), totals_of({share}), nodes.installed_memory.mib() * share.nodes));
  }
  if (rows.size() > 1) {
    rows.push_back(row(markup("**All**"), totals_of(facts.shares), installed_mib(facts.shares)));
  }
  page.section("Totals");
  page.table({"Class", "Nodes", "Cores", "Slurm CPUs", "Memory", "Installed memory", "GPUs"}, rows);
}

/// AMD's are known as much by the code name as by the core.
std::string generation_in_full(const Processors& cpu) {
  const auto& design = cpu.microarchitecture;
  if (design.vendor != "AMD" || design.code_names.empty()) return generation(cpu);
  return fmt::format("{} ({} family)", generation(cpu), design.code_names.front());
}

Cells processor_row(const NodeClass& nodes, bool with_architecture) {
  const auto& cpu = nodes.cpu;
  if (!has_known_layout(nodes) && !with_architecture) return {};
  return {cpu_name(cpu),
          generation_in_full(cpu),
          with_architecture ? name_of(cpu.family()) : "",
          has_known_layout(nodes)
              ? fmt::format("{} × {} × {}", cpu.sockets, cpu.cores, nodes.threads_per_core())
              : "",
          cpu.clock.hertz > 0 ? fmt::format("{:g} GHz", cpu.clock.hertz / 1e9) : "",
          cpu.l3.count > 0 ? exact_size(cpu.l3.mib()) : ""};
}

void processors(Chapter& page, const Facts& facts) {
  const auto& classes = facts.classes;
  const bool mixed = std::ranges::any_of(
      classes, [](const NodeClass& nodes) { return nodes.cpu.family() != Architecture::x86_64; });
  const auto rows =
      by_class(facts, [&](const NodeClass& nodes) { return processor_row(nodes, mixed); });
  if (rows.empty()) return;
  page.section("Processors");
  page.table({"Class", "Processor", "Generation", "Architecture", "Sockets × cores × threads",
              "Base clock", "L3 per socket"},
             rows);
  page.say(
      "[Compiling](compiling.md) tells how to build for them, and [Performance](performance.md) "
      "how to use their cores well.");
}

void features(Chapter& page, const Facts& facts) {
  std::map<std::string, std::vector<std::string>> holders;
  for (const NodeClass& nodes : facts.classes) {
    for (const auto& feature : nodes.features) holders[feature].push_back(nodes.name);
  }
  if (holders.empty()) return;
  std::vector<Cells> rows;
  rows.reserve(holders.size());
  for (const auto& [feature, classes] : holders) rows.push_back({code(feature), listed(classes)});
  page.section("Features");
  page.say("A job that gives `--constraint=FEATURE` runs only on nodes with that feature.");
  page.table({"Feature", "Classes"}, rows);
}

Markdown memory_fact(const Gpus& gpus) {
  if (gpus.memory.count == 0) return {};
  const auto rate = byte_rate(gpus.memory_bandwidth);
  return markup("{} of memory{}.", part_size(gpus.memory),
                rate.empty() ? "" : ", read at up to " + rate);
}

Markdown link_fact(const GpuKind& kind) {
  const auto& gpus = kind.gpus;
  const bool has_peers =
      std::ranges::any_of(kind.classes, [](const auto* nodes) { return nodes->gpu_devices() > 1; });
  if (!has_peers || !has_direct_links(gpus)) return {};
  const auto rate = byte_rate(gpus.link_bandwidth);
  return markup("{}{} to the node's other GPUs{}{}.",
                gpus.links > 0 ? fmt::format("{} links of ", gpus.links) : "", gpus.link,
                rate.empty() ? "" : fmt::format(", carrying {} in both directions together", rate),
                gpus.nvswitch ? ". Through NVSwitch, any pair can use all of that" : "");
}

Markdown host_fact(const Gpus& gpus) {
  if (gpus.host_link.empty()) return {};
  const auto rate = byte_rate(gpus.host_link_bandwidth);
  return markup("{} to the CPU{}.", gpus.host_link,
                rate.empty() ? "" : fmt::format(", carrying {} in both directions together", rate));
}

void gpu_details(Chapter& page, const GpuKind& kind) {
  const auto& gpus = kind.gpus;
  const auto capability = compute_capability(gpus.target);
  page.subsection(gpu_name(gpus));
  page.bullets(
      {memory_fact(gpus), link_fact(kind), host_fact(gpus),
       gpus.shares_cpu_memory
           ? "It can use the CPU's memory as its own, so data larger than its memory still fits."
           : "",
       gpus.devices > 1 ? markup("Slurm and programs see each as {} GPUs.", gpus.devices) : "",
       gpus.fp64.per_second > 0 ? fmt::format("A peak of {:.3g} TFLOPS in double precision.",
                                              gpus.fp64.per_second / 1e12)
                                : "",
       capability.empty() ? ""
                          : markup("Compute capability {} ({}).", capability, code(gpus.target))});
}

void gpus(Chapter& page, const Facts& facts) {
  if (facts.gpus.empty()) return;
  std::vector<Cells> rows;
  rows.reserve(facts.gpus.size());
  for (const auto& kind : facts.gpus) {
    rows.push_back({gpu_name(kind.gpus), kind.gpus.architecture, code(kind.type),
                    part_size(kind.gpus.memory), kind.devices, listed(class_names(kind.classes)),
                    listed(facts.queues_with(kind))});
  }
  page.section("GPUs");
  page.table({"GPU", "Architecture", "Type in Slurm", "Memory", "Count", "Classes", "Partitions"},
             rows);
  const auto& first = facts.gpus.front();
  page.say("Ask for GPUs by {} on each node, as in {}.{}",
           first.type.empty() ? "their number" : "type and number",
           code("--gres=" + slurm::gpu_request(first.gpus, std::min(2, first.gpus.device_count()))),
           first.type.empty() ? "" : " Write the type exactly as shown: Slurm minds its case.");
  for (const auto& kind : facts.gpus) gpu_details(page, kind);
}

Markdown fabric_note(const Facts& facts, const Network& network) {
  for (const auto& wiring : cabling::fabrics_of(facts.cluster)) {
    if (wiring.network == &network && !obstacle_to(wiring.design))
      return markup("Its topology: {}.", figures_of(wiring.design).shape);
  }
  return {};
}

Markdown network_notes(const Facts& facts, const Network& network) {
  std::map<std::string, std::vector<std::string>> by_speed;
  for (const NodeClass& nodes : facts.classes) {
    if (const auto cables = facts.link(nodes, network))
      by_speed[cabling(*cables)].push_back(nodes.name);
  }
  std::vector<Markdown> speeds;
  for (const auto& [speed, classes] : by_speed) {
    const bool everywhere = classes.size() == facts.classes.size();
    const auto where = everywhere ? "every compute node" : markup("the {} nodes", names(classes));
    speeds.push_back(speed.empty() ? where : markup("{} at {}", where, speed));
  }
  if (speeds.empty()) return {};
  auto text = markup("**{}** reaches {}.", network_name(network), report::series(speeds));
  text += fabric_note(facts, network);
  return text += sentence(network.description);
}

void networks(Chapter& page, const Facts& facts) {
  std::vector<Markdown> notes;
  notes.reserve(facts.cluster.networks.size());
  for (const auto& network : facts.cluster.networks) notes.push_back(network_notes(facts, network));
  page.section("Networks");
  page.bullets(notes);
}

}  // namespace

void write_hardware(Chapter& page, const Facts& facts) {
  if (facts.classes.empty()) {
    page.prose(facts.text.pages.hardware);
    return;
  }
  if (facts.classes.size() == 1) {
    page.say("The compute nodes are all alike.");
  } else {
    page.say(
        "The compute nodes come in {} classes of like machines. You do not ask for a class by "
        "name: you choose a [partition](partitions.md), and say what the job needs.",
        std::ssize(facts.classes));
  }
  page.prose(facts.text.pages.hardware);
  node_classes(page, facts);
  totals(page, facts);
  processors(page, facts);
  gpus(page, facts);
  other_resources(page, facts);
  features(page, facts);
  networks(page, facts);
}

}  // namespace cw::guide
