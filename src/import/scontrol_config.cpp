#include "import/scontrol_config.h"

#include "import/remainder.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::import {
namespace {

using slurm::Scope;

/// What scontrol shows for a key that slurm.conf or cgroup.conf does not set, in every release from
/// 22.05 to 26.05. A default that has moved, or that is set when Slurm is built, is not here.
constexpr std::string_view default_values = R"(
AccountingStorageEnforce=none AccountingStorageUser=root AcctGatherNodeFreq=0 AllowSpecResourcesUsage=no
AuthType=auth/munge BatchStartTimeout=10 BcastExclude=/lib,/usr/lib,/lib64,/usr/lib64 CompleteWait=0
CpuFreqDef=Unknown CpuFreqGovernors=OnDemand,Performance,UserSpace CredType=cred/munge
DefMemPerNode=UNLIMITED DisableRootJobs=no EioTimeout=60 EnforcePartLimits=no EpilogMsgTime=2000
EpilogTimeout=65534 ExtSensorsFreq=0 FairShareDampeningFactor=1 FirstJobId=1 GetEnvTimeout=2
GpuFreqDef=high,memory=high GroupUpdateForce=1 GroupUpdateTime=600 HashPlugin=hash/k12
HealthCheckInterval=0 HealthCheckNodeState=ANY HealthCheckTimeout=0 HttpParserType=http_parser/libhttp_parser InactiveLimit=0
InteractiveStepOptions="--interactive --preserve-env --pty $SHELL" JobAcctGatherFrequency=30
JobCompHost=localhost JobCompLoc=/var/log/slurm_jobcomp.log JobCompPort=0 JobCompUser=root JobFileAppend=0
JobRequeue=1 KillOnBadExit=0 KillWait=30 LaunchType=launch/slurm LogTimeFormat=iso8601_ms MaxArraySize=1001
MaxBatchRequeue=5 MaxJobCount=10000 MaxJobId=67043328 MaxMemPerNode=UNLIMITED MaxStepCount=40000
MaxTasksPerNode=512 MessageTimeout=10 MinJobAge=300 MpiDefault=none OverTimeLimit=0 PreemptMode=OFF
PreemptExemptTime=00:00:00 PrEpPlugins=prep/script PriorityCalcPeriod=00:05:00 PriorityUsageResetPeriod=NONE
PriorityWeightAssoc=0 PrivateData=none PrologEpilogTimeout=65534 PrologTimeout=65534 PropagatePrioProcess=0
PropagateResourceLimits=ALL ResumeRate=300 ResumeTimeout=60 ResvOverRun=0 ReturnToService=0
RoutePlugin=route/default SchedulerTimeSlice=30 SelectTypeParameters=NONE SlurmctldDebug=info
SlurmctldPidFile=/var/run/slurmctld.pid SlurmctldSyslogDebug=unknown SlurmctldTimeout=120 SlurmdDebug=info
SlurmdPidFile=/var/run/slurmd.pid SlurmdSpoolDir=/var/spool/slurmd SlurmdSyslogDebug=unknown
SlurmdTimeout=300 SlurmdUser=root SlurmSchedLogLevel=0 SlurmUser=root SrunPortRange=0-0
StateSaveLocation=/var/spool SuspendRate=60 SuspendTime=INFINITE SuspendTime=NONE SuspendTimeout=30 TCPTimeout=2
TmpFS=/tmp TopologyPlugin=topology/default TopologyPlugin=topology/flat TrackWCKey=no UnkillableStepTimeout=60
UrlParserType=url_parser/libhttp_parser UsePAM=no VSizeFactor=0 WaitTime=0

AllowedRAMSpace=100.0 AllowedSwapSpace=0.0 CgroupAutomount=no CgroupJobIdPaths=no CgroupMountpoint=/sys/fs/cgroup
CgroupPlugin=autodetect CgroupSlice=system.slice ConstrainCores=no ConstrainDevices=no ConstrainKmemSpace=no ConstrainRAMSpace=no
ConstrainSwapSpace=no EnableControllers=no IgnoreSystemd=no IgnoreSystemdOnFailure=no MaxKmemPercent=100.0
MaxRAMPercent=100.0 MaxSwapPercent=100.0 MinKmemSpace=30 MinRAMSpace=30 SignalChildrenProcesses=no SystemdTimeout=1000 TaskAffinity=no
)";

bool is_default(const Setting& setting) {
  static const auto lines = slurm::read_lines(default_values);
  const auto matches = [&](const Setting& usual) {
    return text::equal_ignoring_case(usual.key, setting.key) &&
           text::equal_ignoring_case(usual.value, setting.value);
  };
  const auto& value = setting.value;
  return value.empty() || value.starts_with("(null") || value == "N/A" ||
         value.ends_with("/none") || std::ranges::any_of(lines, [&](const Settings& line) {
           return std::ranges::any_of(line, matches);
         });
}

/// "30 sec" is 30, "100.0%" is 100.0 and "slurm(64030)" is slurm.
std::string as_written(std::string_view key, std::string_view shown) {
  if (key.ends_with("User")) return std::string(shown.substr(0, shown.find('(')));
  const auto end = std::min(shown.find_first_not_of("0123456789."), shown.size());
  const auto unit = text::trim(shown.substr(end));
  const bool is_measure =
      end > 0 && contains({"sec", "min", "usec", "ms", "nodes/min", "percent", "%", "MB"}, unit);
  return std::string(is_measure ? shown.substr(0, end) : shown);
}

/// Slurm records the first eight whether or not it is told to, and the last two with any GPU.
std::string added_resources(std::string_view list) {
  auto items = text::words(list, ",");
  std::erase_if(items, [](const std::string& item) {
    return contains({"cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages",
                     "gres/gpumem", "gres/gpuutil"},
                    item);
  });
  return text::join(items, ",");
}

}  // namespace

Settings job_defaults(std::string_view value) {
  const auto spaced = text::replace_all(value, ",", " ");
  std::string_view rest = spaced;
  return slurm::take_settings(rest);
}

bool ConfigListing::read(std::string_view line, const Place& place) {
  line = text::trim(line);
  const auto lower = text::lower(line);
  if (lower.starts_with("configuration data as of")) section_ = Section::general;
  if (lower.ends_with("configuration:"))
    section_ = lower.starts_with("cgroup") ? Section::cgroup : Section::other;
  const auto equals = line.find('=');
  if (equals == std::string_view::npos || equals == 0 ||
      (line[equals - 1] != ' ' && line[equals - 1] != '\t'))
    return false;
  const std::string key(text::trim(line.substr(0, equals)));
  if (!text::made_of(key, "_[]")) return false;

  const Setting shown{key, as_written(key, text::trim(line.substr(equals + 1)))};
  if (is_default(shown)) return true;
  if (section_ == Section::general) add_general(shown, place);
  if (section_ == Section::cgroup && slurm::is_key(Scope::cgroup_conf, key))
    assign(site_->cgroup, {slurm::spelling_of(Scope::cgroup_conf, key), shown.value});
  return true;
}

void ConfigListing::add_general(const Setting& shown, const Place& place) {
  const auto key = text::lower(shown.key);
  Settings settings;
  if (key == "slurm_version") {
    site_->version = release_of(shown.value.substr(0, 5));
  } else if (key.starts_with("slurmctldhost")) {
    if (!contains(site_->controllers, shown.value)) site_->controllers.push_back(shown.value);
  } else if (key == "jobdefaults") {
    settings = job_defaults(shown.value);
  } else if (key == "accountingstoragetres") {
    if (auto added = added_resources(shown.value); !added.empty())
      settings = {{shown.key, std::move(added)}};
  } else if (key.ends_with("]") && !key.ends_with("[0]")) {
    // A second prolog or epilog. The first must be a line too, to stay ahead of it.
    Remainder general(site_->general);
    const auto name = shown.key.substr(0, shown.key.find('['));
    if (const auto first = general.take(name)) site_->other_lines.push_back({{name, *first}});
    site_->other_lines.push_back({{name, shown.value}});
    site_->general = general.rest();
  } else if (const auto name = shown.key.substr(0, shown.key.find('['));
             slurm::is_key(Scope::slurm_conf, name)) {
    settings = {{name, shown.value}};
  }
  for (auto& setting : admitted(Scope::slurm_conf, settings, place, *notes_))
    assign(site_->general, std::move(setting));
}

void ConfigListing::finish(std::size_t nodes) {
  Remainder settings(site_->general);
  const auto number = [&](const char* key, std::int64_t usual) {
    return text::whole_number(settings.peek(key).value_or("")).value_or(usual);
  };
  const auto slots = number("MaxNodeCount", static_cast<std::int64_t>(nodes));
  const auto queue = (2 * std::min<std::int64_t>(number("MaxJobCount", 10'000), 1LL << 32)) +
                     (4 * std::min<std::int64_t>(slots, 1LL << 32));
  settings.take_if("MaxDBDMsgs", {"0", std::to_string(std::max<std::int64_t>(queue, 10'000))});
  if (slots <= static_cast<std::int64_t>(nodes)) settings.take("MaxNodeCount");
  if (!settings.peek("AccountingStorageType")) {
    settings.take("AccountingStorageHost");
    settings.take("AccountingStoragePort");
  }
  site_->general = settings.rest();
}

}  // namespace cw::import
