# NCShare: GPUs, overlapping partitions and preemption by tier.
format: 1
name: ncshare

roles: {controller: ctl, accounting: ctl}

nodes:
  compute: {hosts: "compute-[05-12]", cpu: {sockets: 2, cores: 32}, smt: true, memory: 500 GiB, features: zen3}
  compute-gpu:
    hosts: "compute-gpu-[01-04]"
    cpu: {sockets: 2, cores: 48}
    smt: true
    memory: 2063104 MiB
    gpus: {count: 8, type: h200}
    features: emeraldrapids
    gres: [{Name: gpu, Type: h200, File: "/srv/dev/nvidia[0-7]"}]

partitions:
  common: {nodes: compute, default: true, max_time: 7d, access: {deny_accounts: osg}, tier: 10}
  interactive: {nodes: compute, max_time: 1h, access: {deny_accounts: osg}, tier: 10}
  common-lm:
    nodes: compute-gpu
    max_time: 2d
    max_memory_per_cpu: 10 GiB
    gpus: none
    access: {deny_accounts: osg}
    tier: 5
    qos: nogpu
    preempted_by: [gpu, interactive-gpu, gpu-hp]
  gpu: {nodes: compute-gpu, max_time: 2d, max_memory_per_cpu: 10 GiB, access: {accounts: gpuacct}, tier: 10, qos: gpu8}
  interactive-gpu:
    nodes: compute-gpu
    max_time: 1h
    max_memory_per_cpu: 10 GiB
    access: {accounts: gpuacct}
    tier: 10
    qos: gpu8
  gpu-hp:
    nodes: compute-gpu
    max_time: 7d
    max_memory_per_cpu: 10 GiB
    access: {accounts: gpuacct, qos: hp}
    tier: 20
    qos: gpu8
  osg:
    nodes: compute
    max_time: 2d
    access: {accounts: osg}
    preempted_by: [common, interactive]
    when_preempted: cancel
  osg-gpu:
    nodes: compute-gpu
    max_time: 2d
    max_memory_per_cpu: 10 GiB
    access: {accounts: osg}
    preempted_by: [common-lm, gpu, interactive-gpu, gpu-hp]
    when_preempted: cancel

scheduling:
  priority: {age: 1000, fair_share: 10000, job_size: 1000, partition: 1000, qos: 2000}
  default_memory_per_cpu: 2 GiB

qos:
  gpu8: {limits: {per_job: {gpus: 8}}}
  hp: {priority: 100}
  nogpu: {over_limit: reject}

accounts:
  cpuacct: {}
  gpuacct: {}
  osg: {}

users:
  alice: {accounts: [gpuacct, cpuacct, osg], qos: [hp, normal]}
  bob: gpuacct
  carol: cpuacct
  dave: cpuacct
  osguser: osg

slurm:
  version: "22.05"
  defaults: slurm
  settings:
    AccountingStorageEnforce: "associations,limits,qos"
    AccountingStorageTRES: gres/gpu
    AccountingStorageType: accounting_storage/slurmdbd
    GresTypes: gpu
    PriorityCalcPeriod: 1
    PriorityType: priority/multifactor
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
