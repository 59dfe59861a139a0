// The evidence in a folder that someone filled with their own scripts. A result that could pass a
// criterion without measuring what it speaks of is set aside, with a remark.
#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "benchmark/crash.h"
#include "judge/burn_in.h"
#include "judge/doubts.h"
#include "judge/evidence.h"
#include "judge/placing.h"
#include "judge/verdict_files.h"
#include "model/criteria.h"
#include "model/storage.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::judge {
namespace {

using benchmark::Run;
using benchmark::Tool;
using enum Quantity;

double metric_or(const Run& run, std::string_view name, double otherwise) {
  const auto* metric = run.find(name);
  return metric == nullptr ? otherwise : metric->value;
}

bool is_of_pair(Quantity quantity) { return quantity >= latency && quantity <= rdma_bandwidth; }

/// How many nodes the run needs; 0 for any number.
std::size_t nodes_needed(const Run& run, Quantity quantity) {
  if (is_of_pair(quantity)) return 2;
  if (run.tool == Tool::nccl) return run.hosts.size();
  return quantity <= stream ? 1 : 0;
}

/// The class that the path names, or else the only one that could have given this result.
const NodeClass* likely_class(const Cluster& cluster, const Run& run, std::string_view file) {
  std::vector<const NodeClass*> able;
  std::vector<const NodeClass*> named;
  for (const auto& nodes : cluster.nodes) {
    if (run.on_gpus && nodes.gpu_devices() == 0) continue;
    able.push_back(&nodes);
    if (mentions(file, nodes.name)) named.push_back(&nodes);
  }
  if (named.size() == 1) return named.front();
  return able.size() == 1 ? able.front() : nullptr;
}

/// Clocks may rise above their base, but not by half while every core multiplies matrices.
bool exceeds_one_node(const Cluster& cluster, const NodeClass& nodes, const Run& run,
                      const Reading& reading) {
  const bool on_gpus = reading.quantity == hpl_on_gpus;
  const double ranks =
      metric_or(run, "CommWorldProcs", metric_or(run, "P", 1) * metric_or(run, "Q", 1));
  if (ranks > (on_gpus ? nodes.gpu_devices() : nodes.cpus())) return true;
  const auto processor = on_gpus ? Processor::gpu : Processor::cpu;
  const auto target = hpl_target(criteria_of(cluster), nodes, processor);
  if (!target || reading.quantity == stream) return false;
  return reading.value > 1.5 * std::max(target->reference, peak_fp64(nodes, processor)).per_second;
}

bool exceeds_link(const Cluster& cluster, const NodeClass& nodes, const Reading& reading) {
  const auto link = message_link(cluster, nodes);
  return link && link->speed.bits_per_second > 0 &&
         reading.value > 1.05 * link->count * link->payload().bits_per_second;
}

std::string file_system_of(const Cluster& cluster, const Run& run, std::string_view file) {
  const FileSystem* best = nullptr;
  for (const auto& system : file_systems_of(cluster)) {
    if (is_within(run.path, system.path) &&
        (best == nullptr || system.path.size() > best->path.size()))
      best = &system;
  }
  if (best != nullptr) return best->name;
  auto names = names_of(file_systems_of(cluster));
  for (const auto& floor : criteria_of(cluster).storage) {
    if (!contains(names, floor.name)) names.push_back(floor.name);
  }
  if (names.size() == 1 && !run.path.starts_with('/')) return names.front();
  std::erase_if(names, [&](const std::string& name) { return !mentions(file, name); });
  return names.size() == 1 ? names.front() : "";
}

class LooseReader {
 public:
  explicit LooseReader(Evidence& evidence)
      : evidence_(evidence), cluster_(evidence.cluster()), finder_(evidence.inventory()) {}

  void read(const std::string& file, const std::string& output, Origin origin) {
    file_ = file;
    origin_ = origin_of(output, origin);
    const auto runs = benchmark::parse(output);
    Placer placer(finder_, file, output);
    for (const auto& run : runs) read_run(run, placer);
    if (runs.empty()) return read_other(output);
    const auto [first, is_new] = seen_.emplace(std::hash<std::string>{}(output), file);
    if (!is_new)
      evidence_.remark("counted, but byte for byte the same as another file",
                       fmt::format("{} ({})", file, first->second));
  }

 private:
  void read_other(const std::string& output) {
    if (output.find("\"survey\":") != std::string::npos) {
      const auto survey = node::read_survey(output);
      if (survey) return read_survey(*survey);
      return evidence_.remark("not counted: " + text::printable(survey.error().message), file_);
    }
    if (!is_burn_in_record(output)) return read_stray(output);
    auto& kept = evidence_.burn_in;
    if (output.size() <= kept.record.size()) return set_aside("there is a longer burn-in");
    if (!kept.record.empty())
      evidence_.remark("not counted, since there is a longer burn-in", kept.file);
    kept = {output, file_, origin_};
  }

  /// A program that dies before its banner leaves only its file's name to say what it was.
  void read_stray(const std::string& output) {
    const auto lines = text::words(output, "\r\n");
    const auto crash = std::ranges::find(lines, benchmark::Mishap::crashed, benchmark::mishap_in);
    if (crash == lines.end()) return set_aside("no known benchmark printed it");
    const auto nodes = finder_.in(file_);
    for (const auto quantity : {hpl, stream, latency, bandwidth}) {
      if (nodes.size() != (is_of_pair(quantity) ? 2 : 1) ||
          !mentions(text::lower(file_), name_of(quantity)))
        continue;
      return evidence_.add({.quantity = quantity,
                            .origin = origin_,
                            .outcome = Outcome::failed,
                            .reason = "it crashed as it began: " + text::printable(*crash),
                            .nodes = nodes,
                            .file = file_});
    }
    evidence_.remark("it shows a CRASH, but not of which test", file_);
  }

  void read_survey(const node::Survey& survey) {
    const auto nodes = finder_.in(survey.host);
    if (nodes.size() != 1) return set_aside("the cluster file has no such node");
    evidence_.add_survey(survey, {.origin = origin_, .nodes = nodes, .file = file_});
  }

  void read_run(const Run& run, Placer& placer) {
    auto quantities = quantities_of(run);
    if (run.tool == Tool::hpcc && is_of_one_node(run, placer)) quantities = {hpl, stream};
    const bool has_gpu_buffers = run.on_gpus && !quantities.empty() && is_of_pair(quantities[0]);
    if (quantities.empty() || has_gpu_buffers) {
      const auto what =
          fmt::format("{}{}{}", run.benchmark, run.variant.empty() ? "" : " ", run.variant);
      if (run.status == benchmark::Status::failed)
        evidence_.remark(what + " FAILED: " + run.reason, file_);
      return set_aside(fmt::format("no criterion speaks of {}{}", what,
                                   has_gpu_buffers ? " between GPUs' memories" : ""));
    }
    if (run.tool == Tool::nccl && !run.hosts.empty() &&
        finder_.in(text::join(run.hosts, " ")).empty())
      evidence_.remark("its ranks name no node of the cluster, so only its path places it", file_);
    for (const auto quantity : quantities) {
      auto reading = reading_of(run, quantity);
      place(reading, run, placer);
      if (const auto* why = objection_to(reading, run)) return set_aside(why);
      doubt(reading, run, evidence_.inventory());
      if (reading.outcome == Outcome::weak || reading.outcome == Outcome::missing)
        evidence_.remark("it cannot pass a criterion, as " + reading.reason, file_);
      if (reading.nodes.empty() && quantity < storage_write)
        evidence_.remark("it can fail a criterion but not pass one, until its path names its nodes",
                         file_);
      evidence_.add(std::move(reading));
    }
  }

  /// HPCC names only its first rank's host, so the path must bear that out.
  bool is_of_one_node(const Run& run, const Placer& placer) const {
    const auto* stamp = placer.stamp_of(run);
    return (stamp != nullptr ? stamp->nodes : finder_.in(file_)).size() == 1;
  }

  void place(Reading& reading, const Run& run, Placer& placer) const {
    const auto& all = evidence_.inventory().nodes();
    const auto needed = nodes_needed(run, reading.quantity);
    reading.origin = origin_;
    reading.file = file_;
    reading.nodes = placer.nodes_of(run, needed);
    if (reading.nodes.empty() && all.size() == needed) reading.nodes = hosts_of(all);
    reading.node_class = reading.nodes.empty() ? likely_class(cluster_, run, file_)
                                               : evidence_.inventory().class_of(reading.nodes[0]);
    if (run.tool == Tool::nccl && reading.nodes.size() > 1) reading.quantity = nccl_across_nodes;
    if (run.tool == Tool::ior || run.tool == Tool::fio)
      reading.subject = file_system_of(cluster_, run, file_);
    if (const auto* stamp = placer.stamp_of(run); stamp != nullptr && !stamp->subject.empty())
      reading.subject = stamp->subject;
    // Not every build for GPUs says that it is one.
    if (reading.quantity == hpl && reading.node_class != nullptr &&
        reading.node_class->gpu_devices() > 0 &&
        exceeds_one_node(cluster_, *reading.node_class, run, reading))
      reading.quantity = hpl_on_gpus;
  }

  /// Null if the reading may be counted. A failure always may.
  [[nodiscard]] const char* objection_to(const Reading& reading, const Run& run) const {
    if (reading.outcome == Outcome::failed || reading.origin != Origin::hardware) return nullptr;
    const auto* nodes = reading.node_class;
    if (reading.quantity <= stream &&
        (reading.nodes.size() > 1 ||
         (nodes != nullptr && exceeds_one_node(cluster_, *nodes, run, reading))))
      return "it has more ranks or more speed than one node";
    if (run.tool == Tool::nccl && metric_or(run, "ranks", 0) == 1)
      return "on one GPU nothing is sent";
    if (is_of_pair(reading.quantity) && (reading.nodes.size() == 1 || run.is_loopback))
      return "both ranks were on one node";
    if (reading.quantity != bandwidth && reading.quantity != rdma_bandwidth) return nullptr;
    if (nodes != nullptr && exceeds_link(cluster_, *nodes, reading))
      return "it is faster than the node's links, so both ranks were on one node";
    constexpr std::int64_t fills_a_link = 65'536;
    return reading.value && run.largest_message < fills_a_link
               ? "its messages are too small to fill a link"
               : nullptr;
  }

  void set_aside(const std::string& why) { evidence_.remark("not counted, since " + why, file_); }

  Evidence& evidence_;
  const Cluster& cluster_;
  NodeFinder finder_;
  std::unordered_map<std::size_t, std::string> seen_;  ///< Files, by the hash of what they hold.
  std::string file_;
  Origin origin_ = Origin::hardware;
};

}  // namespace

void gather_loose(Evidence& evidence, const Folder& folder) {
  LooseReader reader(evidence);
  for (const auto& file : folder.files) {
    if (file == checks_file || is_verdict_file(file)) continue;
    const auto output = folder.read(file);
    if (output) reader.read(file, *output, folder.origin);
    if (!output) evidence.remark(output.error().message, file);
  }
}

}  // namespace cw::judge
