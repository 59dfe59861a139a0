# Every key that a designed cluster can have beside the others.
format: 1
name: every-key
description: Every key of format 1
domain: hpc.example.org
os: Rocky 9.4
slurm:
  version: "24.11"
  defaults: clusterwright
  ports: {controller: 7001-7002, node: 7003, accounting: 7004}
  shared_state: /state/slurm
  site_files: [/etc/slurm/jwt.key]
  settings: {KillWait: 60, SchedulerParameters: [bf_max_job_user=20, defer]}
  cgroup_settings: {AllowedRAMSpace: 101}
  database_settings: {PurgeJobAfter: 12month}
  lines: [{DownNodes: c4, State: DRAIN, Reason: spare}]
catalogue:
  microarchitectures:
    zen9:
      architecture: x86_64
      vendor: AMD
      generation: Zen 9
      code_names: [Atlantis]
      level: x86-64-v4
      instruction_sets: [AVX-512]
      fp64_per_cycle: 32
      gcc_flags: -march=znver5
      gcc_since: "14"
      intel_flags: -march=core-avx2
  cpus:
    Future 1:
      {aliases: [F1], microarchitecture: zen9, threads_per_core: 2, clock: 2.5 GHz, l3: 64 MiB,
       cores_per_l3: 8, max_sockets: 2, memory_channels: 12, cores: 16}
  gpus:
    Future G: &gpu
      {vendor: nvidia, type: fg, architecture: Hopper, target: sm_90, memory: 80 GB,
       memory_bandwidth: 3 TB/s, fp64: 30 TFLOPS, fp64_matrix: 60 TFLOPS, link: NVLink 4, links: 18,
       link_bandwidth: 900 GB/s, host_link: PCIe 5, host_link_bandwidth: 128 GB/s,
       shares_cpu_memory: false, devices: 1}
    Future H: {<<: *gpu, aliases: [FH], type: fh}
networks:
  lan:
    {type: ethernet, description: Management, speed: 25 Gb/s, subnet: 10.0.0.0/16,
     gateway: 10.0.255.254, name_servers: [192.0.2.53], mtu: 9000, roce: false}
  ib:
    type: infiniband
    speed: HDR
    subnet: 10.1.0.0/16
    fabric:
      {topology: fat-tree, radix: 12, levels: 2, oversubscription: 1, parallel: 1, lanes: 1,
       subnet_managers: [ctl, standby], settings: {sweep_interval: 5}}
roles:
  controller:
    {hosts: ctl, description: The primary, links: {lan: 2 x 25 Gb/s}, addresses: {lan: 10.0.9.1},
     interfaces: {lan: [eno1, eno2]}, reached_at: 10.0.9.1}
  backup_controller: standby
  accounting:
    {hosts: db, description: The database, links: {ib: none}, addresses: {lan: 10.0.9.10},
     interfaces: {lan: eno1}}
  login:
    {hosts: "login[1-2]", description: The pool, links: {lan: 10 Gb/s}, addresses: {lan: 10.0.9.20},
     interfaces: {lan: eno1}, alias: login, virtual: true}
  portal: web
  storage: [nfs, mds]
nodes:
  cpu:
    hosts: c[1-4]
    description: For most jobs
    addresses: {lan: 10.0.10.1}
    interfaces: {lan: eno1, ib: ib0}
    cpu: 2 x F1
    smt: true
    boards: 1
    numa_per_socket: 2
    memory: 250 GiB
    installed_memory: 256 GiB
    reserved_memory: 2 GiB
    scratch: {size: 1 TB, path: /local, medium: NVMe}
    features: [avx512]
    host_weights: [1, 2, 3, 4]
    settings: {CpuBind: core}
  gpu:
    hosts: g[1-2]
    links: {ib: 2 x HDR}
    cpu:
      {model: Another, sockets: 2, microarchitecture: zen4, threads_per_core: 2, clock: 3000 MHz,
       l3: 32 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 8, cores: 8, architecture: x86_64}
    smt: true
    cpus: 16
    memory: 500 GiB
    reserved_cores: 0
    gpus: {<<: *gpu, model: Future G, count: 4, nvswitch: true}
    more_gpus: [1 x FH]
    scratch: {size: 2 TB, path: /local}
    weight: 10
node_sets:
  wide: {nodes: "c[1-2]", feature: avx512}
qos:
  long:
    description: For long jobs
    priority: 10
    max_time: 7d
    limits:
      per_job: {nodes: 2, cpus: 128, gpus: 4, memory: 1 TiB}
      per_user: &quota {nodes: 4, cpus: 256, gpus: 8, memory: 2 TiB, running_jobs: 5, submitted_jobs: 50}
      per_account: *quota
      total: *quota
    over_limit: wait
    usage_factor: 2
    settings: {MinPrioThreshold: 1}
accounts:
  science: {billed: true}
  physics:
    description: The physicists
    organization: University
    parent: science
    coordinators: [Ada]
    pi: Ada
    members: [bob]
    agreement: {reference: A-1, starts: 2020-01-01, ends: 2099-12-31, bill_to: Grant 7}
    allocation: {cpu_hours: 100000, gpu_hours: 1000, budget: 5000}
    rates: {cpu_hour: 0.01, memory_gib_hour: 0.001, node_hour: 0.1, gpu_hour: 1, gpu_types: {fg: 2}}
    share: 20
    qos: [normal, long]
    default_qos: normal
    max_time: 7d
    limits: {per_job: {nodes: 4}, total: {running_jobs: 100}}
    settings: {MaxJobsAccrue: 10}
  teaching: {agreement: A-2, billed: false}
users:
  Ada:
    accounts: [physics, teaching]
    uid: 2001
    admin: operator
    share: 5
    qos: [normal, long]
    default_qos: normal
    max_time: 7d
    limits: {total: {submitted_jobs: 500}}
    settings: {MaxJobsAccrue: 5}
    associations:
      - {account: teaching, partition: main, share: parent, qos: normal, default_qos: normal,
         max_time: 1h, limits: {per_job: {cpus: 4}}, settings: {MaxJobsAccrue: 1}}
  cy: {accounts: teaching, admin: administrator}
  di: {accounts: teaching, admin: none}
groups:
  gpu-users: {members: [Ada, bob], description: Who may use GPUs, on_request: the help desk, gid: 3001}
  wheel: [cy]
partitions:
  main:
    nodes: cpu
    description: The default
    default: true
    max_time: 7d
    default_time: 1h
    min_nodes: 1
    max_nodes: 3
    default_memory_per_cpu: 2 GiB
    max_memory_per_cpu: 4 GiB
    priority: 10
    rates: {cpu_hour: 0.02}
    settings: {OverTimeLimit: 5}
  gpu:
    nodes: gpu
    max_time: 2d
    default_cpus_per_gpu: 2
    default_memory_per_gpu: 50 GiB
    gpus: allowed
    access: {accounts: [science], groups: [gpu-users], qos: [normal, long]}
    tier: 5
    qos: gpu-limits
    limits: {per_user: {gpus: 6}}
    billing: {cpu: 1, memory_gib: 0.25, gpu: 16}
  spare:
    nodes: gpu
    max_time: 4h
    gpus: none
    access: {deny_accounts: [teaching], deny_qos: [long]}
    preempted_by: [gpu]
    when_preempted: cancel
    grace_time: 2m
  whole:
    {nodes: wide, max_time: 1d, exclusive: true, default_memory_per_node: 200 GiB,
     max_memory_per_node: 240 GiB}
scheduling:
  backfill: {window: 8d, resolution: 5m, interval: 1m, depth: 2000}
  priority: {age: 1, fair_share: 2, job_size: 3, partition: 4, qos: 5, max_age: 14d, favor_small: false}
  fair_share: {half_life: 0s}
  over_limit: reject
  max_jobs: 20000
  max_array_size: 5001
  default_memory_per_cpu: 1 GiB
  max_memory_per_cpu: 30 GiB
workload:
  load: 0.8
  classes:
    small: {request: -p main -n 2, shortest: 1m, longest: 1h, share: 2, users: [bob]}
  goals: [95% of small jobs start within an hour]
software:
  root: /opt/apps
  modules: true
  compilers:
    gcc/13.2.0: &package
      {description: A package, default: true, prefix: /opt/apps/gcc, spack: gcc, variants: +binutils,
       suffix: "-13", nodes: [cpu, gpu], group: gpu-users, source: etc/bashrc, environment: {TRACE: 1}}
  mpi:
    openmpi/4.1.6: {<<: *package, prefix: /opt/apps/mpi, spack: openmpi, compilers: gcc, gpus: true}
  applications:
    fftw/3.3.10: /opt/apps/fftw
    gromacs/2024.1:
      {description: Dynamics, default: true, prefix: "/opt/apps/{tree}/gromacs", spack: gromacs,
       variants: ~double, compilers: gcc, gpus: true, mpi: openmpi, needs: fftw, nodes: gpu,
       group: gpu-users, source: bin/GMXRC, environment: {GMX_MAXBACKUP: 0}}
  load: [fftw]
  containers: {images: /opt/apps/images, binds: ["/home:/mnt:ro"], setuid: false}
mpi:
  <<: &choices
    {network: ib, adapters: mlx5_0, tcp_fallback: false, ucx: {UCX_IB_SL: 1}, open_mpi: {coll: ^hcoll},
     intel_mpi: {I_MPI_DEBUG: 1}, nccl: {NCCL_DEBUG: WARN}}
  pmi: pmix
  ucx_directory: /etc/ucx
  nodes: {gpu: {<<: *choices, adapters: "mlx5_[0-1]:1"}}
storage:
  file_systems:
    home:
      {path: /home, description: Homes, type: nfs, use: home, size: 10 TB, backed_up: true, servers: nfs,
       export: /srv/home, managed_from: nfs, network: lan, options: [nconnect=8], local_cache: true,
       quota: {size: 50 GB, files: 100000, per: user}}
    apps: {path: /opt/apps, use: software, read_only: true, writable_from: login}
    state: {path: /state, clients: [controller]}
    work:
      {path: /work, type: lustre, use: work, servers: mds, rdma: true, gpudirect: true,
       quota: {size: 1 TB, per: group}, purge: {after: 60d, by: [modified, accessed, changed], keep: ["*.keep"]}}
    data: {path: /data, type: weka, use: cache, servers: weka.example.org, copy_of: /work/data}
    archive: {path: /archive, type: vast, servers: vast.example.org, quota: 1 TB}
    fast: {path: /fast, type: beegfs, servers: mds, purge: 30d}
  job_scratch: true
  staging: 100 GiB
access:
  networks:
    campus: {ranges: [192.0.2.0/24, "2001:db8::/40"], description: The campus}
    guests: 192.0.2.128/25
  allow_from: campus
  deny_from: guests
  keys: true
  passwords: false
  banner: For approved work.
  audit: true
  administrators: {users: cy, group: wheel, from: campus, keys: true}
  projects:
    airframe: {members: [Ada, bob, di], group: gpu-users, control_plan: TCP-1, expires: 2099-12-31}
  directory:
    {name: campus, servers: "ldaps://ldap.example.org", base: "dc=example,dc=org", schema: rfc2307bis,
     bind_dn: "cn=cluster,dc=example,dc=org", ca_file: /etc/ssl/campus.pem, kerberos_realm: EXAMPLE.ORG,
     groups: [gpu-users]}
  login_limits: {cpus: 2, memory: 8 GiB, processes: 512}
  nodes_need_job: true
  firewall:
    open:
      metrics: {ports: [9100-9110], protocol: tcp, hosts: login, from: campus}
      traps: {ports: 162, protocol: udp}
      logs: {ports: 514, protocol: both}
      agent: 10050
  ondemand: {slurm_bin: /usr/bin}
charging: {currency: USD, period: quarter, rates: {cpu_hour: 0.03}, agreement: MOU, enforce: true}
acceptance:
  criteria:
    hpl: {at_least: 90%, vendor: {cpu: 2 TFLOPS}, vendor_gpus: {gpu: 100 TFLOPS}}
    stream: {cpu: 300 GB/s}
    latency: 2 us
    bandwidth: 20 GB/s
    nccl: {within_node: 300 GB/s, across_nodes: 40 GB/s}
    storage: {work: {read: 10 GiB/s, write: 5 GiB/s}}
    outlier: 5%
  tests: [inventory, hpl, stream, latency, bandwidth, nccl, storage, burn-in, hpcc, graph500, netgauge,
          gpcnet, standard, fabric, osu]
  search_path: [/opt/apps/bench]
  modules: [fftw]
  programs:
    hpl: {path: /opt/apps/xhpl, modules: [fftw], arguments: -v, srun: --mpi=pmi2, ranks_per_node: 2}
    hpl_gpu: /opt/apps/xhpl_gpu
    hpcc: /opt/apps/hpcc
    stream: /opt/apps/stream
    osu_latency: /opt/apps/osu_latency
    osu_bw: /opt/apps/osu_bw
    nccl: /opt/apps/all_reduce_perf
    fio: /opt/apps/fio
    ior: /opt/apps/ior
    graph500: /opt/apps/graph500
    netgauge: /opt/apps/netgauge
    gpcnet: /opt/apps/network_test
    load: /opt/apps/load
  hpl: {memory_percent: 70, block: 256}
  directories: {work: /work/acceptance}
  burn_in: {length: 24h, small_wait: 30m, users: [bob]}
deploy:
  parts: [packages, drivers, network, firewall, time, directory, users, helpers, fabric, storage,
          software, munge, database, accounts, slurm, access]
  user: admin
  by_address: true
  unmanaged: mds
  undo_after: 5min
  time_servers: [time.example.org]
  repositories:
    site:
      {url: "https://repo.example.org/el9", suite: stable, components: [main],
       key: "https://repo.example.org/key.gpg", signed: true, "on": [login]}
  packages: {slurmd: [site-slurmd]}
  extra_packages: {login: [emacs]}
  builds:
    x86_64: {program: /opt/cw/bin/clusterwright, plugin: /opt/cw/lib/libclusterwright.so}
published:
  totals: {nodes: 6, cores: 160, cpus: 288, gpus: 10, memory: 2000 GiB}
  nodes:
    gpu:
      {nodes: 2, cores: 32, cpus: 32, gpus: 10, memory: 1000 GiB, largest_memory_request: 400 GiB,
       cpu_generation: Genoa, gpu_memory: 80 GB}
  partitions:
    main: {nodes: 4, cores: 128, cpus: 256, gpus: 0, memory: 1000 GiB, largest_memory_request: 200 GiB, max_time: 7d}
guide:
  title: Every Key
  account: Ask your PI.
  login: Use your key.
  login_name: NETID
  portal: https://web.example.org
  support: help@example.org
  support_details: [Your department]
  maintenance: The first Tuesday.
  compilers: See `module avail`.
  mpi_launcher: mpirun
  gpu_toolkit: From a container.
  nvidia_driver: 570.86.15
  pages:
    {overview: a, access: b, hardware: c, storage: d, software: e, network: f, charges: g, partitions: h,
     queue: i, jobs: j, interactive: k, monitoring: l, compiling: m, performance: n, support: o}
