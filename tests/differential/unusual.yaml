# The cluster for unusual.txt.
format: 1
name: unusual
roles: {controller: ctl}
slurm:
  settings:
    Licenses: matlab:2
    SchedulerParameters: batch_sched_delay=0,sched_min_interval=0,sched_interval=1
nodes:
  smt: {hosts: "s[8-11]", cpu: {sockets: 2, cores: 8}, smt: true, memory: 64000 MiB, features: [amd, ib]}
  gpu:
    hosts: g[1-2]
    cpu: {sockets: 2, cores: 6}
    memory: 96000 MiB
    gpus: {count: 4, type: a100}
    features: [intel, ib]
qos:
  normal: {}
  capped:
    limits: {per_user: {submitted_jobs: 3}}
    settings: {MaxTRESPerNode: cpu=8, MinTRESPerJob: cpu=4, MaxTRESMinsPerJob: cpu=600}
  beyond: {settings: {Flags: "PartitionTimeLimit,PartitionMaxNodes,OverPartQOS"}, limits: {per_job: {cpus: 40}}}
accounts:
  physics: {qos: [normal, capped, beyond]}
users:
  alice: [physics]
partitions:
  main: {nodes: all, default: true, max_time: 4h, default_memory_per_cpu: 1000 MiB}
  small: {nodes: smt, max_time: 1h, max_nodes: 2, limits: {per_job: {cpus: 8}}}
  gpu: {nodes: gpu, max_time: 1h, billing: {cpu: 0.5, memory_gib: 0.125, gpu: 10}}
  sockets: {nodes: smt, default_memory_per_cpu: 1000 MiB, settings: {SelectTypeParameters: CR_Socket_Memory}}
  down: {nodes: smt, settings: {State: DOWN}}
  drained: {nodes: smt, settings: {State: DRAIN}}
  moved: {nodes: smt, settings: {State: INACTIVE, Alternate: gpu}}
  admins: {nodes: smt, settings: {RootOnly: "YES"}}
scheduling: {over_limit: wait, backfill: {interval: 1s}}
