// Values that Slurm's parser would stop on, in the settings of an adopted site.
#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/syntax.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

// A key has the same form wherever it stands. Those that the model holds are judged with it.
constexpr std::string_view counts =
    "AcctGatherNodeFreq BatchStartTimeout CompleteWait EioTimeout EpilogMsgTime "
    "FairShareDampeningFactor FirstJobId GraceTime GroupUpdateForce GroupUpdateTime "
    "HealthCheckInterval InactiveLimit JobCompPort JobFileAppend JobRequeue KillOnBadExit "
    "KillWait MaxBatchRequeue MaxCPUsPerNode MaxCPUsPerSocket MaxDBDMsgs MaxJobId MaxNodeCount "
    "MaxStepCount MaxTasksPerNode MemorySwappiness MessageTimeout MinJobAge MinRAMSpace "
    "PriorityTier PriorityWeightAssoc PrologEpilogTimeout PropagatePrioProcess ResumeRate "
    "ResumeTimeout ResvOverRun ReturnToService SchedulerTimeSlice SlurmctldTimeout SlurmdTimeout "
    "SlurmSchedLogLevel SuspendRate SuspendTimeout TCPTimeout TmpDisk TreeWidth "
    "UnkillableStepTimeout VSizeFactor WaitTime";
constexpr std::string_view flags =
    "AllowSpecResourcesUsage ConstrainCores ConstrainDevices ConstrainRAMSpace ConstrainSwapSpace "
    "DisableRootJobs EnableControllers ExclusiveUser Hidden IgnoreSystemd IgnoreSystemdOnFailure "
    "LLN PowerDownOnIdle ReqResv RootOnly TrackWCKey UsePAM";

bool is_count(const std::string& value) {
  return slurm::read_count(value) || contains({"unlimited", "infinite"}, text::lower(value));
}

void check_forms(Review& review, const Settings& settings, const KeyPath& owner) {
  static const auto count_keys = text::words(text::lower(counts));
  static const auto flag_keys = text::words(text::lower(flags));
  for (const auto& [key, value] : settings) {
    const auto name = text::lower(key);
    const char* fix = nullptr;
    if (contains(count_keys, name) && !is_count(value)) fix = "write a whole number, with no unit";
    if (contains(flag_keys, name) && !slurm::read_flag(value)) fix = "write YES or NO";
    if (name == "state" && owner.front() == "partitions" &&
        !contains({"up", "down", "drain", "inactive"}, text::lower(value)))
      fix = "write UP, DOWN, DRAIN or INACTIVE";
    if (fix != nullptr)
      review.report("bad-value", owner / key,
                    fmt::format("Slurm cannot read {} as {}", text::quote(value), key), fix);
  }
}

}  // namespace

void check_setting_forms(Review& review) {
  const auto& cluster = review.cluster;
  if (!cluster.slurm.is_adopted()) return;
  check_forms(review, cluster.slurm.settings, {"slurm", "settings"});
  check_forms(review, cluster.slurm.cgroup_settings, {"slurm", "cgroup_settings"});
  for (const auto& nodes : cluster.nodes)
    check_forms(review, nodes.settings, at(nodes) / "settings");
  for (const auto& partition : cluster.partitions)
    check_forms(review, partition.settings, at(partition) / "settings");
}

}  // namespace cw::check
