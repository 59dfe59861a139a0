#include <gtest/gtest.h>

#include "import/import_testing.h"

namespace cw::import {
namespace {

constexpr const char* config = R"([me@login ~]$ scontrol show config
Configuration data as of 2026-01-02T03:04:05
AccountingStorageTRES   = cpu,mem,energy,node,billing,fs/disk,vmem,pages,gres/gpu
AccountingStorageType   = accounting_storage/none
BOOT_TIME               = 2026-01-01T00:00:00
ClusterName             = shown
Epilog                  = (null)
JobDefaults             = DefCpuPerGPU=4
KillWait                = 45 sec
MaxNodeCount            = 2
MinJobAge               = 300 sec
SlurmUser               = slurm(64030)
SlurmctldHost[0]        = one(10.0.0.1)
SlurmctldHost[1]        = two
SLURM_VERSION           = 23.11.4

Cgroup Support Configuration:
AllowedRAMSpace         = 100.0%
ConstrainCores          = yes

MPI Plugins Configuration:
PMIxTimeout             = 300

Slurmctld(primary) at one is UP
)";

std::string node(const char* name) {
  return fmt::format(R"(NodeName={0} Arch=x86_64 CoresPerSocket=4
   CPUAlloc=2 CPUEfctv=16 CPUTot=16 CPULoad=1.02
   AvailableFeatures=fast
   Gres=gpu:t4:2(S:0,1)
   NodeAddr={0} NodeHostName={0} Version=23.11.4
   RealMemory=1000 AllocMem=10 FreeMem=900 Sockets=2 Boards=1
   State=MIXED+DRAIN ThreadsPerCore=2 TmpDisk=0 Weight=1 Owner=N/A
   Partitions=main
   Reason=set MemSpecLimit=5 [root@2026-01-01T00:00:00]

)",
                     name);
}

constexpr const char* partition =
    "PartitionName=main AllowGroups=ALL AllowAccounts=ALL Default=YES QoS=N/A DefaultTime=NONE "
    "MaxNodes=UNLIMITED "
    "MaxTime=2-00:00:00 MinNodes=0 Nodes=gn[1-2] PriorityTier=1 OverSubscribe=NO PreemptMode=OFF "
    "State=UP TotalCPUs=32 "
    "TotalNodes=2 JobDefaults=DefMemPerGPU=100 DefMemPerCPU=50 MaxMemPerNode=UNLIMITED "
    "TRES=cpu=32,mem=2000M,node=2\n";

Outcome import_shown(const std::string& text) {
  return import_slurm({.configuration = {{"shown.txt", text}}, .disk = disk_of({})});
}

TEST(ScontrolOutput, KeepsWhatIsConfiguredAndNotWhatIsDefaultOrOfTheMoment) {
  const auto outcome = import_shown(config + node("gn1") + node("gn2") + partition);
  EXPECT_EQ(section(outcome, "roles"),
            R"({controller: {hosts: one, reached_at: "10.0.0.1"}, backup_controller: two})");
  EXPECT_EQ(section(outcome, "nodes"), R"(gn:
  hosts: "gn[1-2]"
  cpu: {sockets: 2, cores: 4}
  smt: true
  memory: 1000 MiB
  gpus: {count: 2, type: t4}
  features: fast)");
  EXPECT_EQ(section(outcome, "partitions"),
            "main: {nodes: gn, default: true, max_time: 2d, default_memory_per_cpu: 50 MiB, "
            "default_memory_per_gpu: 100 MiB}");
  EXPECT_EQ(section(outcome, "slurm"), R"(version: "23.11"
defaults: slurm
settings:
  AccountingStorageTRES: gres/gpu
  DefCpuPerGPU: 4
  KillWait: 45
  SlurmUser: slurm
cgroup_settings: {ConstrainCores: "yes"})");
}

TEST(ScontrolOutput, MakesDoWithNodesAloneOrPartitionsAlone) {
  EXPECT_EQ(section(import_shown(node("gn1") + node("gn2")), "partitions"), "main: {nodes: gn}");
  EXPECT_EQ(section(import_shown(partition), "nodes"),
            R"(gn: {hosts: "gn[1-2]", cpu: {sockets: 1, cores: 16}, memory: 1000 MiB})");
}

TEST(ScontrolOutput, RefusesARecordThatIsCutOff) {
  EXPECT_EQ(said(import_shown(node("gn1") + node("gn2").substr(0, 100))).front(),
            "shown.txt:11 unreadable-input: the record of 'gn2' has no RealMemory");
}

}  // namespace
}  // namespace cw::import
