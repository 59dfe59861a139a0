# Virginia Tech's CUI cluster, from its page "CUI - Restricted Data Projects". Values that the page
# does not give are marked "assumed". `check` warns where the page contradicts itself.
format: 1
name: cui
description: >
  It serves projects with Controlled Unclassified Information, and is run by ARC in partnership
  with the Hume Center.
domain: arc.vt.edu
slurm: {version: "24.11"}                      # assumed

networks:
  management: {type: ethernet, subnet: 10.20.0.0/16}              # assumed
  ib:
    type: infiniband
    description: The links are HDR100.
    speed: HDR100
    subnet: 10.21.0.0/16                       # assumed

roles:
  controller: cui-ctl                          # assumed
  login: cui1
  storage: {hosts: vast, description: VAST flash storage}         # the name is assumed

nodes:
  cpu:
    hosts: cui-cpu[001-006]                    # the names are assumed
    cpu: 2 x EPYC 7542
    installed_memory: 512 GiB
    memory: 495 GiB
    scratch: {size: 240 GB, medium: SSD}
  gpu:
    hosts: cui-gpu[001-002]                    # the names are assumed
    cpu: 2 x EPYC 7542
    installed_memory: 2048 GiB
    memory: 2007 GiB
    gpus: 8 x NVIDIA A100-80G
    scratch: {size: 240 GB, medium: SSD}

partitions:
  normal_q:
    nodes: cpu
    default: true                              # assumed
    default_time: 1h
    max_time: unlimited
    default_memory_per_cpu: 7680 MiB
    max_memory_per_cpu: 7680 MiB
    access: cui
  a100_normal_q:
    nodes: gpu
    default_time: 1h
    max_time: unlimited
    default_memory_per_cpu: 31872 MiB
    max_memory_per_cpu: 31872 MiB
    access: cui

storage:
  file_systems:
    vast:
      description: Flash storage for the projects' data
      type: vast
      size: 656 TB
      path: /projects                          # assumed

access:                                        # the page gives no address, so these are examples
  networks:
    secured: {ranges: 192.0.2.0/24, description: "secured hosts on Virginia Tech's networks"}
    vpn: {ranges: 192.0.2.192/26, description: "Virginia Tech's VPN"}
    compass: {ranges: 198.51.100.0/28, description: "OESRC's COMPASS system"}
    arc-staff: 198.51.100.32/28                # assumed
  allow_from: [secured, compass]
  deny_from: vpn
  keys: false
  administrators: {group: arc-admins, from: arc-staff}            # assumed
  projects:                                    # assumed; each has a technology control plan
    airframe: {members: researcher, control_plan: TCP-0001, expires: 2035-06-30}
  banner: |                                    # assumed, as are the audit and the firewall
    This system holds Controlled Unclassified Information. Only members of an
    approved project may use it, and their use is monitored and recorded.
  audit: true
  firewall: true

accounts:
  cui: {description: The one account of all users, billed: false}

users:
  researcher: cui                              # assumed

guide:
  title: CUI
  account: |
    CUI is for projects whose data is under controls such as ITAR. Two things come before an
    account:

    1. Agree a technology control plan with the Office of Export and Secure Research Compliance
       (OESRC).
    2. Consult ARC's staff, who set up your access and tell you how to use it.
  login: |
    The VPN does not count as a secured host, since it can be reached from anywhere.

    If you have no secured host, you will probably connect from OESRC's COMPASS system. From off
    campus, within the United States, reach COMPASS through OESRC's Barracuda VPN.
  maintenance: |
    Security fixes come first on this cluster. It can be taken down for them with little notice, or
    with none.
  pages:
    charges: ARC's other clusters give each project an account; this one does not.
    performance: |
      The makers publish tuning guides: [AMD's](https://developer.amd.com) and
      [Intel's](https://www.intel.com/content/www/us/en/developer/).

published:
  totals: {nodes: 8, cores: 512, gpus: 16, memory: 7168 GiB}
  nodes:
    cpu:
      nodes: 6
      cores: 384
      memory: 3072 GiB
      cpu_generation: Milan
      largest_memory_request: 495 GiB
    gpu:
      nodes: 2
      cores: 128
      gpus: 16
      memory: 4096 GiB
      cpu_generation: Milan
      gpu_memory: 80 GB
      largest_memory_request: 2007 GiB
  partitions:
    normal_q: {nodes: 6, max_time: unlimited}
    a100_normal_q: {nodes: 2, max_time: unlimited}
