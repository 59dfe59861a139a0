# Ganesha, at Columbia University's C2B2, from its page "About HPC Cluster". Values that the page
# does not give are marked "assumed"; that includes every host name and address.
format: 1
name: ganesha
description: >
  C2B2 runs it for compute-intensive AI work. Its 62 Dell servers and one GH200 stand in 9 dense
  racks with their own refrigeration.
os: Rocky 9.4
slurm:
  version: "24.11"                             # assumed
  shared_state: /weka/slurm/state              # assumed

networks:
  ethernet: {type: ethernet, speed: 25 Gb/s, subnet: 10.30.0.0/16}
  ib:
    type: infiniband
    description: It is HDR100 on ConnectX-6 adapters, and the main network of the nodes and Weka.
    speed: HDR100
    subnet: 10.31.0.0/16
    fabric: {topology: fat-tree, radix: 40}    # assumed: the page gives no topology

roles:
  controller: head1
  backup_controller: head2                     # the page says only that there are two head nodes
  login:
    hosts: login[1-3]                          # the number is assumed
    description: A pool on Proxmox.
    virtual: true
    alias: hpc.c2b2.columbia.edu
    links: {ib: none}                          # assumed
  storage:
    hosts: weka[1-8]
    description: Weka, on NVMe drives alone, spreads each file over all its servers.

nodes:
  cpu:
    hosts: cpu[01-20]
    cpu: &x86 {sockets: 2, cores: 96}          # 192 cores; the sockets are assumed
    installed_memory: 768 GiB
    interfaces: &ports {ethernet: eno12399np0, ib: ib0}   # assumed
  himem:
    hosts: himem[01-02]
    cpu: *x86
    installed_memory: 1.5 TiB
    interfaces: *ports
    features: [himem]                          # assumed
    weight: 10                                 # assumed: kept for jobs that need them
  l40s:
    hosts: gpu[01-40]
    cpu: *x86
    installed_memory: 768 GiB
    interfaces: *ports
    gpus: {count: 2, model: L40S, type: L40S}  # as the page's srun lines spell it
  gh200:
    hosts: gh01
    description: >
      A Grace Hopper superchip. Its H100 GPU also uses the CPU's 480 GB, at 900 GB/s, so a large
      language model can spread over all 576 GB.
    cpu: 1 x Grace
    installed_memory: 576 GiB                  # 480 of the CPU's and 96 of the GPU's
    memory: 570 GB
    interfaces: {ethernet: enP2s2f0np0, ib: ib0}   # assumed
    gpus: {count: 1, model: GH200, type: GH200}

partitions:                                    # all assumed but the name "gpu"
  cpu:   {nodes: [cpu, himem], default: true, default_time: 12h, max_time: 7d}
  gpu:   {nodes: l40s, default_time: 12h, max_time: 7d}
  gh200: {nodes: gh200, default_time: 12h, max_time: 7d}

mpi: {ucx_directory: /etc/ucx/site}            # keeps UCX's own tuning for Grace

storage:
  file_systems:
    home: {path: /home, use: home, type: weka, rdma: true}   # the paths and the split are assumed
    weka:
      path: /weka
      type: weka
      size: 1 PB                               # "over 1 PB"
      rdma: true
      gpudirect: true
      clients: [compute, login, controller]

charging:                                      # the page says that there are charges; all figures are assumed
  agreement: memorandum of understanding and service-level agreement (MoU-SLA)
  currency: USD
  rates: {cpu_hour: 0.01, gpu_types: {L40S: 0.25, GH200: 0.75}}

accounts:                                      # each research group has a PI account; all assumed
  pi-one:
    description: A research group
    pi: investigator
    agreement: MoU-SLA 1
    allocation: {cpu_hours: 200000, gpu_hours: 2000}
  pi-two:
    description: Another research group
    agreement: MoU-SLA 2
    rates: {cpu_hour: 0.008}

users:                                         # assumed
  researcher: pi-one
  collaborator: [pi-two, pi-one]

access:
  keys: false                                  # "exclusively accepts MC credentials"
  administrators: {group: hpc-admins, keys: true}   # assumed
  directory:
    name: MC
    servers: ldaps://ldap.mc.example.edu       # assumed, as is the base
    base: dc=mc,dc=example,dc=edu
    groups: hpc-users                          # those with an HPC account; the name is assumed
  login_limits: {cpus: 2, memory: 8 GiB, processes: 512}   # no heavy work; the figures are assumed

guide:
  title: Ganesha
  account: |
    Access goes by research group. The group's principal investigator first opens a PI account by
    signing the memorandum of understanding and service-level agreement (MoU-SLA), which sets out
    rights, duties and charges. Each member then asks <dsbit_help@cumc.columbia.edu> for an HPC
    account with C2B2.
  login: Your UNI is your Columbia network ID.
  login_name: UNI
  support: dsbit_help@cumc.columbia.edu
  pages:
    storage: |
      With [GPUDirect RDMA](https://docs.nvidia.com/cuda/gpudirect-rdma/), a program can read from
      Weka through the ConnectX-6 adapters without passing through the kernel's network stack.

published:
  nodes:
    cpu: {nodes: 20, cores: 3840}
    himem: {nodes: 2, cores: 384}
    l40s: {nodes: 40, cores: 7680, gpus: 80}
    gh200: {nodes: 1, cores: 72, gpus: 1, gpu_memory: 96 GB}

deploy:                                        # assumed; EPEL 9 itself has Slurm 22.05
  user: deployer
  repositories:
    site: {url: "https://packages.example.org/el9/$basearch", key: "https://packages.example.org/key.asc"}
  builds:
    x86_64: {program: /srv/el9/x86_64/clusterwright, plugin: /srv/el9/x86_64/libclusterwright.so}
    aarch64: {program: /srv/el9/aarch64/clusterwright}
