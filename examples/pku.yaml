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
  fat:
    hosts: fat[01-02]
    cpu: 2 x EPYC 9654
    installed_memory: 3 TiB
  gpu:
    hosts: gpu[01-04]
    cpu: 2 x Xeon Platinum 8358
    installed_memory: 1 TiB
    gpus: {count: 8, model: H100, nvswitch: true}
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
    max_nodes: 1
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

guide:
  title: PKU HPC
  compilers: |
    Compilers, MPI libraries (Open MPI and Intel MPI) and applications are Lmod modules, in several
    versions side by side. `module avail` lists what you can load now, and `module spider NAME`
    finds the rest. Load the same modules in a job as when you built its program.

    VASP, GROMACS, OpenFOAM and LAMMPS are already built. For an environment of your own, use a
    Singularity container; images are mounted read-only.
  support_details: The output of "module list"
  pages:
    storage: |
      Storage has three layers, each for its own kind of file.

      | Layer | Keep there |
      |---|---|
      | Home, on NFS | Source code, scripts and other small files |
      | The parallel file system | Large data sets and checkpoints |
      | The cache | Data that many jobs read and none writes, such as crystal structure libraries |
    queue: |
      Large training jobs and many small simulations share this cluster, and the policy is set so
      that neither starves the other. For a short job within one node, add `--qos=small`.
    performance: |
      MPI reaches InfiniBand through UCX, whose transports are set for the whole cluster in
      `ucx.conf`. Do not set `UCX_TLS` yourself. If a job is far slower across nodes than within
      one, check that first; Open MPI's `--mca pml ucx` turns a silent fallback into an error.
