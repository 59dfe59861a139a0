format: 1
name: adopted
roles: {controller: ctl}
nodes:
  bare: {hosts: "b[1-3]", cpu: {sockets: 2, cores: 4}, settings: {NodeAddr: "10.0.0.[1-2]"}}
#> unstated-memory: 'bare' has no RealMemory, so Slurm gives each node 1 MiB and refuses a job that asks for more
#> bad-value: Slurm stops on NodeAddr with only 2 values for 3 hosts
  odd: {hosts: "o[1-2]", cpu: {sockets: 2, cores: 4}, cpus: 6, memory: 30001 MiB, host_weights: [1, 2, 3]}
#> tolerated-mistake: 6 is not the count of sockets, cores or threads, so Slurm uses 8
#> bad-value: the class has 2 hosts and 3 weights
  gpu:
    hosts: g1
    cpu: {cores: 4}
    memory: 30001 MiB
    gpus: {count: 1}
#> no-effect: GresTypes does not list 'gpu', so no job can ask for it
    gres: [{NodeName: o1, Name: gpu, File: /dev/nvidia0}]
#> bad-gres: 'o1' is not among the class's hosts
node_sets:
  odd: {feature: x}
#> duplicate-name: 'odd' is also a node class or a host
  far: {nodes: "z[1-2]"}
#> dangling-name: 'z[1-2]' is neither a node class nor only hosts of one
partitions:
  main:
    nodes: all
    default: true
    max_time: 1h
    default_time: 2h
#> tolerated-mistake: the default of 2h is above the limit of 1h
    access: {qos: [normal, gone]}
#> tolerated-mistake: there is no QOS named 'gone'
    limits: {per_user: {running_jobs: 4}}
#> no-effect: AccountingStorageEnforce lacks 'limits', so Slurm enforces none
    settings: {MaxNodes: lots, DefMemPerCPU: 0}
#> bad-value: Slurm cannot read 'lots' as MaxNodes
accounts: {a: {}, b: {}}
users:
  al: {accounts: a, associations: [{account: b}]}
#> dangling-name: 'b' is not among the user's accounts
slurm:
  defaults: slurm
  settings:
#> moved-default: SelectType is not set, and its default has been select/cons_tres since 23.11; it was select/linear
    AccountingStorageType: accounting_storage/slurmdbd
    PreemptType: preempt/qos
#> conflicting-keys: Slurm stops on a PreemptType with no PreemptMode
    TopologyPlugin: topology/tree
    KillWait: 30s
#> bad-value: Slurm cannot read '30s' as KillWait
  gres: [{NodeName: "old[1-2]", Name: gpu, File: /dev/nvidia0}]
#> no-effect: no node class has 'old[1-2]'
  topology:
#> bad-topology: 'g1' is on no switch, so Slurm cannot place it in a job with other nodes
    - {SwitchName: leaf, Nodes: "b[1-4],o[1-2]"}
#> bad-topology: no node class has 'b4'
    - {SwitchName: top, Switches: "leaf,twig"}
#> dangling-name: there is no switch named 'twig'
