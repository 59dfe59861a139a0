# Imported from Slurm by Clusterwright. What this file does not state is Slurm's own default.
format: 1
name: pku

roles: {controller: ctl, accounting: ctl}

nodes:
  cpu: {hosts: "n[01-12]", cpu: {sockets: 2, cores: 32}, memory: 250 GiB}

partitions:
  cpu: {nodes: cpu, default: true, max_time: 7d, default_memory_per_cpu: 2000 MiB, limits: {per_user: {cpus: 512}}}

scheduling:
  backfill: {window: 7d, interval: 10s}
  priority: {age: 0, fair_share: 0, job_size: 0, partition: 0, qos: 0}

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
    AuthType: auth/munge
    CredType: cred/munge
    GresTypes: gpu
    JobAcctGatherType: jobacct_gather/none
    MailProg: /bin/true
    MpiDefault: none
    PriorityCalcPeriod: 1
    PriorityType: priority/multifactor
    ProctrackType: proctrack/linuxproc
    ReturnToService: 2
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
    SlurmctldLogFile: /srv/log/slurmctld.log
    SlurmctldPidFile: /srv/pid/slurmctld.pid
    SlurmdLogFile: /srv/log/slurmd-%n.log
    SlurmdParameters: config_overrides
    SlurmdPidFile: /srv/pid/slurmd-%n.pid
    SlurmdSpoolDir: /srv/spool/%n
    SlurmdUser: root
    SlurmUser: root
    StateSaveLocation: /srv/state
    TaskPlugin: task/none
