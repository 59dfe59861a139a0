# Imported from Slurm by Clusterwright. What this file does not state is Slurm's own default.
format: 1
name: pku

roles: {controller: ctl, accounting: ctl}

nodes:
  cpu: {hosts: "n[01-12]", cpu: {sockets: 2, cores: 32}, memory: 250 GiB}

partitions:
  cpu: {nodes: cpu, default: true, max_time: 7d, default_memory_per_cpu: 2000 MiB}

scheduling:
  backfill: {window: 7d}
  priority: {age: 1000, fair_share: 10000, job_size: 1000, partition: 1000, qos: 2000}

accounts:
  bio: {}
  cfd: {}

users:
  alice: cfd
  bob: cfd
  carol: bio
  dave: bio

slurm:
  version: "22.05"
  defaults: slurm
  settings:
    AccountingStorageEnforce: "associations,limits,qos"
    AccountingStorageTRES: gres/gpu
    AccountingStorageType: accounting_storage/slurmdbd
    AuthInfo: cred_expire=60000
    BatchStartTimeout: 30000
    GresTypes: gpu
    MessageTimeout: 10000
    PriorityCalcPeriod: 1
    PriorityType: priority/multifactor
    SchedulerParameters: "bf_max_time=3600,bf_continue"
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
    SlurmdTimeout: 0
    TCPTimeout: 10000
    UnkillableStepTimeout: 30000
