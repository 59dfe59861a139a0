# Unequal shares whose usage decays quickly, a cap on running jobs, and two leaf switches.
format: 1
name: shares
slurm:
  version: "22.05"
  settings: {PriorityCalcPeriod: 1, TopologyPlugin: topology/tree}
  topology:
    - {SwitchName: left, Nodes: "n[1-4]"}
    - {SwitchName: right, Nodes: "n[5-8]"}
    - {SwitchName: top, Switches: "left,right"}
roles: {controller: ctl}
nodes:
  n: {hosts: "n[1-8]", cpu: {sockets: 2, cores: 12}, memory: 90 GiB}
partitions:
  batch: {nodes: n, max_time: 1h, limits: {per_user: {running_jobs: 8}}}
accounts:
  science: {share: 3}
  physics: {parent: science, share: 2}
  biology: {parent: science, share: 1}
  arts: {share: 1}
users: {u1: physics, u2: physics, u3: biology, u4: arts, u5: arts, idle: biology}
scheduling:
  default_memory_per_cpu: 2 GiB
  priority: {age: 2000, max_age: 30m}
  fair_share: {half_life: 10m}
