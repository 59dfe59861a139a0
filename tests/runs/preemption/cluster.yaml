# Three QOS, of which the lowest gives way to the others and is requeued.
format: 1
name: preemption
slurm: {version: "22.05", settings: {PriorityCalcPeriod: 1}}
roles: {controller: ctl}
nodes:
  n: {hosts: "n[01-10]", cpu: {sockets: 2, cores: 16}, memory: 120 GiB}
partitions:
  batch: {nodes: n, max_time: 1h}
qos:
  urgent: {priority: 100, limits: {per_user: {cpus: 96}}}
  normal: {priority: 50}
  low: {priority: 10, preempted_by: [urgent, normal]}
accounts: {weather: {qos: [normal, urgent]}, campus: {qos: [normal, low]}}
users: {u1: weather, u2: weather, u3: campus, u4: campus, u5: campus}
scheduling: {default_memory_per_cpu: 2 GiB, priority: {max_age: 1h}}
