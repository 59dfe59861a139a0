# Peking University's cluster, from the retrospective of its delivery. That gives the design and no
# sizes, so every part, count, name, address and limit here is assumed.
format: 1
name: pku
description: It runs MPI simulation beside AI training, for many users in many disciplines.
os: Rocky 9                                    # assumed
slurm: {version: "24.11"}                      # assumed

networks:
  management: {type: ethernet, speed: 25 Gb/s, subnet: 10.40.0.0/16}   # assumed
  ib:
    type: infiniband
    speed: NDR                                 # assumed
    subnet: 10.41.0.0/16                       # assumed
    fabric:
      topology: fat-tree
      radix: 32                                # assumed
      subnet_managers: [ctl01, db01]           # assumed

roles:                                         # assumed
  controller: ctl01
  accounting: db01
  login: login[01-02]
  storage:
    hosts: [home01, "pfs[01-04]", cache01]
    description: Home on NFS, a parallel file system, and a cache for read-only data.

nodes:                                         # the three kinds are stated; their sizes are assumed
  himem:
    hosts: hm[01-12]
    cpu: 2 x Xeon Platinum 8358
    installed_memory: 1 TiB
    scratch: &disk {size: 3.84 TB, path: /scratch, medium: NVMe}
    interfaces: &ports {management: eno1, ib: ib0}
  fat:
    hosts: fat[01-02]
    cpu: 2 x EPYC 9654
    installed_memory: 3 TiB
    scratch: *disk
    interfaces: *ports
  gpu:
    hosts: gpu[01-04]
    cpu: 2 x Xeon Platinum 8358
    installed_memory: 1 TiB
    gpus: {count: 8, model: H100, nvswitch: true}
    scratch: *disk
    interfaces: *ports
    links: {ib: 8 x NDR}                       # an adapter for each GPU

partitions:                                    # partitions isolate; QOS keep them fair
  himem:
    description: MPI simulation, and pre- and post-processing.
    nodes: himem
    default: true
    default_time: 2h                           # assumed, as are all times
    max_time: 3d
    # Of the 768 cores, a 512-core job leaves room for sixteen 16-core ones.
    limits: {per_job: {cpus: 512}, per_user: {cpus: 640}}
  fat:
    description: Genome assembly, sparse solvers and other work that needs memory.
    nodes: fat
    default_time: 2h
    max_time: 7d
  gpu:
    description: AI training and GPU-accelerated simulation.
    nodes: gpu
    default_time: 2h
    max_time: 3d
    default_cpus_per_gpu: 8

qos:                                           # assumed
  normal: {description: Any job, priority: 50}
  small:
    description: Short jobs within one node, which go first
    priority: 100
    max_time: 12h
    limits: {per_job: {nodes: 1}}

scheduling:                                    # the fix for 16-core jobs that queued for hours
  backfill: true
  priority: {age: 10000, fair_share: 10000, qos: 5000, job_size: 1000, max_age: 2d}   # assumed
  fair_share: {half_life: 7d}                  # assumed

workload:                                      # the two sizes are stated; the rest is assumed
  load: 0.6
  classes:
    small: {request: -n 16 --qos=small, shortest: 5m, longest: 2h, share: 2}
    large: {request: -n 512, shortest: 1h, longest: 6h, share: 5, users: [cfd-user, materials-user]}
    assembly: {request: -p fat -c 48, shortest: 1h, longest: 12h, share: 3, users: biology-user}
    training: {request: -p gpu --gres=gpu:4 -c 32, shortest: 1h, longest: 12h, share: 2, users: ai-user}
  goals:
    - 95% of jobs of 16 CPUs start within an hour
    - large jobs start within two days

accounts:                                      # the disciplines are stated; the shares are assumed
  science: {description: Scientific computing, share: 3, qos: [normal, small]}
  cfd: {parent: science}
  materials: {parent: science}
  biology: {parent: science}
  ai: {description: Training and inference, share: 1, qos: [normal, small]}

users:                                         # assumed
  cfd-user: cfd
  materials-user: materials
  biology-user: biology
  ai-user: ai

groups:
  vasp: {on_request: the licence holder, members: [materials-user]}   # assumed

mpi:
  nodes: {gpu: {adapters: "mlx5_[0-7]"}}       # assumed

software:                                      # the names are stated; the versions are assumed
  compilers:
    gcc/11.4.1: /usr
    intel/2024.2.1:
  mpi:
    openmpi/4.1.6: {compilers: gcc}
    impi/2021.13.1: {compilers: intel}
  applications:
    gromacs/2024.3: {mpi: openmpi, gpus: true}
    lammps/20240829.1: {mpi: openmpi}
    openfoam/2312: {mpi: openmpi}
    vasp/6.4.3: {mpi: impi, prefix: "/opt/apps/vasp/6.4.3/{tree}", group: vasp}
  containers: {images: /opt/apps/images}

storage:                                       # the three layers are stated; the rest is assumed
  file_systems:
    home: {path: /home, use: home, servers: home01, quota: 100 GB}
    apps: {path: /opt/apps, use: software, servers: home01, managed_from: login01}
    work:
      path: /work
      description: Large data sets and checkpoints
      type: lustre
      servers: pfs[01-04]
      rdma: true
      clients: [compute, login, storage]
    cache:
      path: /cache
      description: Data that many jobs read and none writes, such as crystal structure libraries
      use: cache
      servers: cache01
      copy_of: /work/reference
  job_scratch: true
  staging: 1 TB

access:                                        # assumed
  administrators: root
  login_limits: {cpus: 4, memory: 16 GiB}
  nodes_need_job: true
  firewall: true

acceptance:
  criteria:                                    # the retrospective's; it gives no vendor's figures
    hpl:
      at_least: 95%
      vendor: {himem: 3.9 TFLOPS, fat: 7 TFLOPS, gpu: 3.9 TFLOPS}   # assumed
    latency: 1.5 us
    bandwidth: 370 Gb/s
  burn_in:
    length: 72h
    small_wait: 1h                             # assumed; the complaint was of hours
    users: [cfd-user, materials-user, biology-user, ai-user]
  search_path: [/opt/apps/benchmarks/bin]      # assumed: xhpl, OSU, nccl-tests and IOR

guide:
  title: PKU HPC
  support_details: The output of "module list"
  pages:
    queue: |
      Large training jobs and many small simulations share this cluster, and the policy is set so
      that neither starves the other. For a short job within one node, add `--qos=small`.
