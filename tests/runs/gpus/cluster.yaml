# Two kinds of GPU node, which CPU jobs may also use as a last resort, and a cap on each user's GPUs.
format: 1
name: gpus
slurm: {version: "22.05", settings: {PriorityCalcPeriod: 1}}
roles: {controller: ctl}
nodes:
  cpu: {hosts: "c[1-4]", cpu: {sockets: 2, cores: 16}, memory: 120 GiB, weight: 1}
  mid: {hosts: "m[1-3]", cpu: {sockets: 2, cores: 16}, memory: 240 GiB, gpus: 4 x A100, weight: 10}
  top: {hosts: "t[1-2]", cpu: {sockets: 2, cores: 24}, smt: true, memory: 490 GiB, gpus: 8 x H100, weight: 20}
partitions:
  cpu: {nodes: [cpu, mid], default: true, max_time: 1h}
  gpu: {nodes: [mid, top], max_time: 1h, tier: 2, limits: {per_user: {gpus: 12}}}
accounts: {vision: {}, chemistry: {}}
users: {u1: vision, u2: vision, u3: chemistry, u4: chemistry, u5: chemistry}
scheduling: {default_memory_per_cpu: 2 GiB, priority: {max_age: 1h}}
