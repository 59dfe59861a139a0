# NCShare, from its "Cluster Architecture" page. Values that the page does not give are marked
# "assumed"; those from its users' notes and scripts are marked "second hand".
format: 1
name: ncshare
description: >
  It is built for high throughput in CPU simulations, data analysis and GPU-accelerated machine
  learning.
os: Ubuntu 24.04 LTS
slurm: {version: "24.11"}                      # second hand

networks:
  ethernet:
    type: ethernet
    description: MPI, NCCL and storage traffic all share it.
    subnet: 10.10.0.0/16                       # assumed

roles:
  controller: slurm-01                         # assumed
  login: login-01
  portal: {hosts: ood-01, description: Open OnDemand}
  storage:
    hosts: truenas-01                          # the name is assumed
    description: One central TrueNAS server.

nodes:
  cpu:
    hosts: compute-[05-12]
    cpu: 2 x EPYC 7543
    smt: true
    numa_per_socket: 1
    memory: 500 GiB                            # the page's "GB" is Slurm's G
    scratch: {size: 740 GB, path: /scratch, medium: NVMe}
    links: {ethernet: 2 x 10 Gb/s}
    interfaces: &ports {ethernet: [ens1f0, ens1f1]}   # assumed
    features: [zen3]                           # assumed
  gpu:
    hosts: compute-gpu-[01-04]
    description: Each is an NVIDIA HGX H200 system, whose GPUs have HBM3e memory.
    cpu: 2 x Xeon Platinum 8568Y+
    smt: true
    numa_per_socket: 1
    memory: 2014 GiB
    gpus: {count: 8, model: H200, nvswitch: true}
    scratch: {size: 42 TB, path: /scratch, medium: NVMe}
    links: {ethernet: 2 x 25 Gb/s}
    interfaces: *ports
    features: [emeraldrapids]                  # assumed

partitions:
  common:
    nodes: cpu
    default: true                              # assumed
    max_time: 7d
  interactive:
    nodes: cpu
    max_time: 1h
  common-lm:
    description: CPU-only jobs, on what GPU jobs leave idle.
    nodes: gpu
    max_time: 2d
    max_memory_per_cpu: &memory-cap 10 GiB
    gpus: none
    preempted_by: [gpu, interactive-gpu, gpu-hp]
  gpu:
    nodes: gpu
    max_time: 2d
    max_memory_per_cpu: *memory-cap
    limits: &eight-gpus {per_job: {gpus: 8}}
    access: gpu-users
  interactive-gpu:
    nodes: gpu
    max_time: 1h
    max_memory_per_cpu: *memory-cap
    limits: *eight-gpus
    access: gpu-users
  gpu-hp:
    description: High priority, under an institution's QOS.
    nodes: gpu
    max_time: 7d
    max_memory_per_cpu: *memory-cap
    limits: *eight-gpus
    priority: 10                               # assumed
    access:
      groups: gpu-users
      qos: [duke_h200_hp, unc_h200_hp, ncsu_h200_hp, ncat_h200_hp, charlotte_h200_hp,
            wssu_h200_hp, nccu_h200_hp, davidson_h200_hp, fsu_h200_hp]   # second hand
  osg:
    nodes: cpu
    max_time: 2d                               # assumed
    access: osg
  osg-gpu:
    nodes: gpu
    max_time: 2d                               # assumed
    max_memory_per_cpu: *memory-cap
    limits: *eight-gpus
    access: osg

qos:
  duke_h200_hp: &high-priority {priority: 100} # the priority is assumed
  unc_h200_hp: *high-priority
  ncsu_h200_hp: *high-priority
  ncat_h200_hp: *high-priority
  charlotte_h200_hp: *high-priority
  wssu_h200_hp: *high-priority
  nccu_h200_hp: *high-priority
  davidson_h200_hp: *high-priority
  fsu_h200_hp: *high-priority

accounts:
  research: {description: Member institutions} # assumed
  osg: {description: Open Science Grid}

users:                                         # assumed: one of each kind
  researcher: research
  gpu-researcher: {accounts: research, qos: [normal, duke_h200_hp]}
  osg-pilot: osg

groups:
  gpu-users:                                   # the name is assumed
    on_request: your institution's NCShare representative
    members: [gpu-researcher]

software:
  modules: false
  compilers: {gcc/13.3: /usr}
  mpi: {openmpi/4.1.6: /usr}
  containers: true

storage:
  file_systems:                                # the quota and the purge are second hand
    home: {path: /hpc/home, use: home, quota: 50 GB}
    work: {path: /work, purge: {after: 75d, by: modified}, managed_from: slurm-01}
    apps: {path: /opt/apps, use: software, read_only: true}   # read-only is assumed
  job_scratch: true
  staging: 300 GB                              # assumed

access:
  ondemand: true

guide:
  title: NCShare
  account: |                                   # assumed, but for the GPUs
    Accounts are for members of the participating institutions. Your institution's NCShare
    representative arranges one, and is also the person to ask for access to the GPU partitions.
  mpi_launcher: mpirun
  gpu_toolkit: |
    The nodes have the driver and no toolkit, so there is no `nvcc` until you bring one:

    - In a container: start from one of NVIDIA's CUDA images on NGC, and run it with
      `apptainer exec --nv` so that it sees the GPUs.
    - In a Conda environment: `conda install -c nvidia cuda-toolkit`.
  pages:
    storage: On a node, `/tmp` is on the same NVMe volume as `/scratch`.

published:
  totals: {nodes: 12, cores: 896, cpus: 1792, gpus: 32, memory: 12 TiB}
  nodes:
    cpu: {nodes: 8, cpu_generation: Milan, largest_memory_request: 500 GiB}
    gpu: {nodes: 4, cpu_generation: Emerald Rapids, gpu_memory: 141 GB}
  partitions:
    common:          {nodes: 8, cpus: 1024, memory: 4000 GiB, max_time: 7d}
    interactive:     {nodes: 8, cpus: 1024, memory: 4000 GiB, max_time: 1h}
    common-lm:       {nodes: 4, cpus: 768, memory: 8059 GiB, max_time: 2d, gpus: 0}
    gpu:             {nodes: 4, cpus: 768, memory: 8059 GiB, max_time: 2d, gpus: 32}
    interactive-gpu: {nodes: 4, cpus: 768, memory: 8059 GiB, max_time: 1h, gpus: 32}
    gpu-hp:          {nodes: 4, cpus: 768, memory: 8059 GiB, max_time: 7d, gpus: 32}

deploy:                                        # assumed; Ubuntu 24.04 itself has Slurm 23.11
  unmanaged: truenas-01
  repositories:
    site: {url: "https://packages.example.org/noble", key: "https://packages.example.org/key.asc"}
    cuda:
      url: https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2404/x86_64
      key: https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2404/x86_64/3bf863cc.pub
      on: gpu
