format: 1
name: adopted
roles: {controller: ctl}
nodes:
  n: {hosts: "n[1-2]", cpu: {cores: 8}, memory: 30001 MiB}
partitions:
  free: {nodes: n, default: true, max_time: 1h}
  by-node: {nodes: n, max_time: 1h, max_memory_per_node: 20 GiB}
#> tolerated-mistake: 'by-node' has no default memory, so a job without --mem asks for all of a node's, is past this cap, and never runs
  by-cpu: {nodes: n, max_time: 1h, max_memory_per_cpu: 3700 MiB}
#> tolerated-mistake: 'by-cpu' has no default memory, so a job without --mem asks for all of a node's, is past this cap, and never runs
  wide: {nodes: n, max_time: 1h, max_memory_per_cpu: 4000 MiB}
  stated: {nodes: n, max_time: 1h, max_memory_per_node: 20 GiB, default_memory_per_cpu: 2 GiB}
slurm:
  defaults: slurm
  version: "24.11"
  settings: {SelectType: select/cons_tres, SelectTypeParameters: CR_Core_Memory}
