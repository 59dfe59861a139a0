# The keys that cannot stand beside those of every-key.yaml, on Slurm's own defaults.
format: 1
name: adopted
slurm:
  version: "23.11"
  defaults: slurm
  settings:
    AccountingStorageType: accounting_storage/slurmdbd
    AccountingStorageEnforce: limits,qos
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
    TopologyPlugin: topology/tree
    GresTypes: gpu
  gres: [{AutoDetect: "off"}]
  topology: [{SwitchName: leaf, Nodes: "n[1-4],a1,p1"}]
roles: {controller: ctl}
nodes:
  n:
    hosts: n[1-4]
    cpu: {sockets: 2, cores: 4}
    memory: 64000 MiB
    gpus: {count: 2, type: mi210, vendor: amd}
    gres: [{Name: gpu, Type: mi210, File: "/dev/dri/renderD[128-129]"}]
  arm: {hosts: a1, cpu: {cores: 8, architecture: aarch64}, memory: 16 GiB, scratch: 100 GB}
  power: {hosts: p1, cpu: {cores: 8, architecture: ppc64le}, memory: 16 GiB}
qos:
  urgent: {over_limit: reject}
  standby: {preempted_by: [urgent], when_preempted: requeue}
  scavenger: {preempted_by: [urgent], when_preempted: cancel, grace_time: 30s}
accounts: {lab: {qos: [normal, urgent, standby, scavenger], members: [ada]}}
partitions:
  batch: {nodes: n, default: true, access: lab}
scheduling: {backfill: false, over_limit: wait, default_memory_per_node: 8 GiB, max_memory_per_node: 32 GiB}
access: {directory: {servers: "ldap://ad.example.org", base: "dc=example,dc=org", schema: ad}}
charging: {period: month}
