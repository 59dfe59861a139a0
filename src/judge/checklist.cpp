#include "judge/checklist.h"

#include <algorithm>

#include <fmt/core.h>

#include "judge/blame.h"
#include "judge/standards.h"
#include "model/storage.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::judge {
namespace {

using accept::failed;
using accept::not_run;
using accept::passed;
using Rulings = std::vector<const Ruling*>;

/// Those on the hardware whose criteria begin with any of `tests`.
Rulings on(const std::vector<Ruling>& all, std::initializer_list<std::string_view> tests) {
  Rulings found;
  for (const auto& ruling : all) {
    const auto is_its = [&](std::string_view test) { return ruling.criterion.starts_with(test); };
    if (ruling.origin == Origin::hardware && std::ranges::any_of(tests, is_its))
      found.push_back(&ruling);
  }
  return found;
}

std::string titles_of(const Rulings& rulings, Status status) {
  std::vector<std::string> titles;
  for (const auto* ruling : rulings) {
    if (ruling->status == status) titles.push_back(title_of(*ruling));
  }
  return text::series(titles);
}

ChecklistLine summed(const Rulings& rulings, const char* if_none) {
  if (rulings.empty()) return {not_run(if_none), "", Origin::hardware, false};
  if (const auto titles = titles_of(rulings, Status::fail); !titles.empty())
    return {failed("failed: {}", titles)};
  if (const auto titles = titles_of(rulings, Status::not_run); !titles.empty())
    return {not_run("not run: " + titles)};
  return {passed("passed: {}", titles_of(rulings, Status::pass))};
}

ChecklistLine transport(const Evidence& evidence) {
  for (const auto& [what, node_class, minority] : evidence.differences()) {
    if (what.ends_with("ucx.conf") || what.ends_with("mca-params.conf"))
      return {failed("{} on {} differs from that of the other {} nodes", what, listed(minority),
                     node_class)};
  }
  auto pairs = halving_case(evidence);
  if (!pairs) return summed({}, "the cluster has one node");
  std::erase_if(pairs->readings, [](auto* reading) { return reading->origin != Origin::hardware; });
  if (pairs->readings.empty()) return {not_run("no bandwidth was measured on the hardware")};
  const auto ruling = rule(pairs->standard, those_that_count(pairs->readings));
  if (ruling.status != Status::pass) return {{ruling.status, ruling.detail}};
  return {passed("the slowest pair gets {}; under {} would be a halving", ruling.measured,
                 text::replace_all(ruling.threshold, "at least ", ""))};
}

ChecklistLine modules(const Evidence& evidence) {
  if (!evidence.cluster().software)
    return {not_run("the cluster file describes no software"), "", Origin::model};
  std::int64_t count = 0;
  for (const auto& check : evidence.checks) {
    if (!check.kind.starts_with("module") && !check.kind.starts_with("software")) continue;
    if (check.status == Status::fail)
      return {failed("{}: {}", check.name, check.detail), "", check.origin};
    count += check.status == Status::pass ? 1 : 0;
  }
  if (count == 0 && !evidence.checks.empty())
    return {not_run("'deliver' has not checked the modules in a lab"), "", Origin::lab};
  if (count == 0)
    return {not_run("copy checks.json from 'deliver' into the folder"), "", Origin::lab};
  return {passed("'deliver' passed {} of the modules, and its guide lists them",
                 text::count(count, "check")),
          "", Origin::lab};
}

accept::Finding queue_policy(const Cluster& cluster) {
  const auto& weights = cluster.scheduling.priority;
  std::vector<std::string> lacking;
  if (weights.age + 0.0 + weights.fair_share + weights.qos + weights.partition == 0)
    lacking.emplace_back("priority weights");
  if (!cluster.scheduling.backfill.enabled) lacking.emplace_back("backfill");
  for (const auto& partition : cluster.partitions) {
    if (partition.max_time.is_unlimited()) lacking.push_back("time limit in " + partition.name);
  }
  if (!lacking.empty()) return not_run("the cluster file has no " + text::series(lacking, "or"));
  return passed(
      "the cluster file has priority weights, backfill and a time limit in each "
      "partition, and 'guide' writes them up");
}

ChecklistLine storage(const Evidence& evidence, const std::vector<Ruling>& rulings) {
  if (!evidence.badly_mounted().empty())
    return {failed("mounts are wrong on {}", listed(evidence.badly_mounted()))};
  auto line = summed(on(rulings, {"storage"}), "");
  if (line.status == Status::fail) return line;
  std::vector<std::string> lacking;
  for (const auto& [use, layer] : {std::pair(StorageUse::home, "home"),
                                   {StorageUse::work, "work"},
                                   {StorageUse::cache, "cache"}}) {
    if (std::ranges::count(file_systems_of(evidence.cluster()), use, &FileSystem::use) == 0)
      lacking.emplace_back(layer);
  }
  if (!lacking.empty())
    return {not_run(fmt::format("the cluster file has no {} layer", text::series(lacking, "or")))};
  return line.applies ? line : ChecklistLine{not_run("storage was not tested")};
}

}  // namespace

std::vector<ChecklistLine> checklist_of(const Evidence& evidence,
                                        const std::vector<Ruling>& rulings) {
  constexpr const char* not_asked = "the cluster file does not ask for it";
  const bool has_gpus = totals_of(evidence.inventory().shares()).gpus > 0;
  std::vector<ChecklistLine> lines;
  const auto add = [&](const char* item, ChecklistLine line) {
    line.item = item;
    lines.push_back(std::move(line));
  };
  add("HPL in FP64 reaches its part of spec on every node",
      summed(on(rulings, {"hpl"}), not_asked));
  add("Latency and bandwidth between nodes meet their limits",
      summed(on(rulings, {"latency", "bandwidth"}), not_asked));
  add("nccl-tests pass on the GPU nodes",
      summed(on(rulings, {"nccl"}), has_gpus ? not_asked : "the cluster has no GPUs"));
  add("The mixed burn-in ran its length, fairly, and no small job starved",
      summed(on(rulings, {"burn-in"}), not_asked));
  add("MPI takes one transport, and is not halved across nodes", transport(evidence));
  add("Modules work, and the software is documented", modules(evidence));
  add("The queue's priority, backfill and limits are documented",
      {queue_policy(evidence.cluster()), "", Origin::model});
  add("Storage has its three layers: home, parallel and cache", storage(evidence, rulings));
  return lines;
}

}  // namespace cw::judge
