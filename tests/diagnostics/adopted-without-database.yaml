format: 1
name: adopted
roles: {controller: ctl}
nodes:
  cpu: {hosts: "c[1-2]", cpu: {cores: 4}, memory: 30001 MiB}
partitions:
  main: {nodes: cpu, default: true, max_time: 1h, qos: slow, settings: {State: open, Hidden: maybe}}
#> retired-setting: since 25.11, slurmctld stops if a partition names a QOS and there is no slurmdbd
#> bad-value: Slurm cannot read 'open' as State
#> bad-value: Slurm cannot read 'maybe' as Hidden
qos: {slow: {}}
#> no-effect: accounts, QOS and their limits live in slurmdbd, and this cluster has none
scheduling: {fair_share: {half_life: 0}}
#> conflicting-keys: Slurm stops if use never decays and no reset is named
slurm:
  version: "25.11"
  defaults: slurm
  settings:
#> moved-default: SelectType is not set, and its default has been select/cons_tres since 23.11; it was select/linear
    AccountingStorageTRES: gres/gpu
#> conflicting-keys: slurmctld stops if it is to record these resources and has no slurmdbd
    SelectTypeParameters: CR_Memory
#> conflicting-keys: slurmctld stops unless it is told whether to give out CPUs, cores or sockets
  topology: [{SwitchName: one, Nodes: "c[1-2]"}]
#> no-effect: Slurm reads topology.conf only for a topology plugin
