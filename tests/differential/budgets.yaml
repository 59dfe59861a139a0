# The cluster for budgets.txt: an adopted site with budgets, minimums and typed GPUs.
format: 1
name: budgets
roles: {controller: ctl, accounting: ctl}
nodes:
  cpu: {hosts: "c[1-2]", cpu: {sockets: 2, cores: 8}, memory: 60000 MiB}
  big: {hosts: g1, cpu: {sockets: 2, cores: 8}, memory: 60000 MiB, gpus: {count: 4, type: a100}, features: a100}
  mixed:
    hosts: g2
    cpu: {sockets: 2, cores: 8}
    memory: 60000 MiB
    gpus: {count: 2, type: v100}
    more_gpus: [{count: 2, type: 1g.10gb}]
    features: v100
    settings: {Gres: "shard:16"}
    gres:
      - {Name: gpu, Type: v100, File: "/dev/nvidia[0-1]"}
      - {Name: gpu, Type: 1g.10gb, File: "/dev/nvidia[2-3]"}
      - {Name: shard, Count: 16}
partitions:
  main: {nodes: cpu, default: true, default_time: 10m}
  endless: {nodes: cpu}
  hour: {nodes: cpu, max_time: 1h}
  gpu:
    nodes: [big, mixed]
    default_time: 10m
    settings: {TRESBillingWeights: "CPU=1,GRES/gpu=16,GRES/gpu:a100=32,GRES/gpu:v100=24,License/matlab=5"}
scheduling: {default_memory_per_cpu: 1000 MiB, backfill: {interval: 1s}}
qos:
  normal: {}
  strict: {over_limit: reject}
  spend: {settings: {GrpTRESMins: cpu=600}}
  spend-strict: {over_limit: reject, settings: {GrpTRESMins: cpu=600}}
  running: {settings: {GrpTRESRunMins: cpu=600}}
  each: {settings: {MaxTRESMinsPerJob: cpu=600}}
  wall: {settings: {GrpWall: "02:00:00"}}
  double: {usage_factor: 2, settings: {Flags: UsageFactorSafe}}
  free: {usage_factor: 0}
  roomy: {settings: {LimitFactor: 2}}
  one-a100: {settings: {MaxTRESPerJob: "gres/gpu:a100=1,license/matlab=1"}}
accounts:
  open: {qos: [normal, spend, spend-strict, running, each, wall, one-a100]}
  grant: {settings: {GrpTRESMins: billing=1000}}
  project: {parent: grant, qos: [normal, strict, spend, double, free], settings: {GrpTRESMins: cpu=5000}}
  spent: {settings: {GrpTRESMins: cpu=0}}
  no-gpu-time: {settings: {GrpTRESMins: gres/gpu=0}}
  walled: {qos: [normal, strict], settings: {GrpWall: "02:00:00"}}
  small: {qos: [normal, roomy], limits: {per_job: {cpus: 4}}}
users:
  alice: [open, project, spent, no-gpu-time, walled, small]
slurm:
  version: "22.05"
  defaults: slurm
  settings:
    AccountingStorageEnforce: "limits,qos,safe"
    AccountingStorageTRES: "gres/gpu,gres/gpu:a100,gres/gpu:v100,license/matlab"
    AccountingStorageType: accounting_storage/slurmdbd
    GresTypes: "gpu,shard"
    Licenses: "matlab:4"
    PriorityFlags: MAX_TRES
    PriorityType: priority/multifactor
    SchedulerParameters: batch_sched_delay=0,sched_min_interval=0,sched_interval=1
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
