format: 1
name: range
slurm:
  ports:
    controller: 6817-6820
#> address-conflict: two daemons would listen on port 6819
roles: {controller: ctl}
nodes: {n: {hosts: "n[1-2]", cpu: {cores: 32}, memory: 240 GiB}}
node_sets: {every: {nodes: ALL}}
partitions: {p: {nodes: every, max_time: 1d}}
