# The ways in which a key or a value may be written.
Format: 1
NAME: Spellings
slurm: {version: 24.11.5}
networks:
  lan: {type: Ethernet, speed: 25 Gbps, subnet: 10.0.0.0/16, name-servers: "192.0.2.1, 192.0.2.2"}
  bulk: {speed: 100GbE, roce: yes}
  san: {speed: 10 Gbit/s}
  ib:
    type: InfiniBand
    speed: HDR 100
    fabric: {topology: KNS, k: 4, n: 2, s: 1, hosts per router: 1}
roles: {controller: ctl, login: "login1 login2"}
nodes:
  a: &usual {hosts: "a[01-02,04]", cpu: 2x EPYC 7543, SMT: on, memory: 0.25 TiB, features: "one, two"}
  b: {<<: *usual, hosts: ["r[1-2]n[1-2]", b9], cpu: 1 × AMD EPYC 7543, SMT: no, memory: 128GB, gpus: none}
  c: {<<: *usual, hosts: c1, memory: 64_000 MiB, gpus: 2 * A100}
  d: {hosts: d1, cpu: {cores: 8, architecture: arm64}, memory: "1,5 gib", weight: "1,000"}
accounts:
  Lab: {members: ada bob, agreement: {starts: 30 June 2020, ends: "Jun 30, 2099"}}
  Class: {members: [cy], agreement: {starts: 2020/6/30, ends: 30.06.2099}}
users: {di: lab}
groups: {staff: ~}
partitions:
  p1: {nodes: "a, b", default: yes, Max-Time: 7-00:00:00, default time: "1:30:00"}
  p2: {nodes: "r[1-2]n1", max_time: 2 days, default_time: 1h30m, access: staff}
  p3: {nodes: c, gpus: None, default_memory_per_cpu: 100 MiB, max_time: 1w, default_time: 1.5 hours, preempted_by: gpu+, when_preempted: Suspend}
  gpu+: {nodes: [c, d1], default_memory_per_cpu: 100 MiB, max_time: Unlimited, default_time: 90 min}
software: {containers: true}
mpi: {pmi: PMI2}
access:
  {administrators: ada, firewall: on, directory: {servers: "LDAPS://ldap.example.org:636", base: dc=org, schema: RFC2307}}
charging: {period: Year}
acceptance: {criteria: {hpl: 80 %, latency: 1500 ns}}
