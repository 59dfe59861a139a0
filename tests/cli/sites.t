What docs/sites.md says of the five examples, wherever no lab is needed to show it.

  $ cp "$TESTDIR"/../../examples/*.yaml .
  $ for site in ncshare cui ganesha pku cellia; do
  >   clusterwright render $site.yaml -o $site && clusterwright guide $site.yaml -o $site-guide
  > done &> /dev/null
  $ slurm() { sed -nE "s/^($2)/\1/p" "$1/common/etc/slurm/slurm.conf"; }
  $ told() { for words in "${@:3}"; do grep -qF -- "$words" "$1-guide/docs/$2.md" || echo "$2 lacks: $words"; done; }
  $ mounts() { grep -hE '^(What|Where|Type|Options)=' "$@" | paste -d' ' - - - -; }
  $ verdict() { clusterwright explain "$1.yaml" --json "${@:2}" | jq -c '[.outcome, (.diagnostics[] | select(.severity != "note") | .code)]'; }

NCShare
-------

The nodes, and which partitions have which:

  $ slurm ncshare NodeName
  NodeName=compute-[05-12] CPUs=128 Sockets=2 CoresPerSocket=32 ThreadsPerCore=2 RealMemory=512000 TmpDisk=635146 Features=zen3
  NodeName=compute-gpu-[01-04] CPUs=192 Sockets=2 CoresPerSocket=48 ThreadsPerCore=2 RealMemory=2062336 Gres=gpu:h200:8 TmpDisk=36048888 Features=emeraldrapids
  $ slurm ncshare PartitionName | grep -oP '(PartitionName|Nodes|MaxTime|MaxMemPerCPU|Allow(Groups|Accounts))=\S+' |
  >   xargs | sed 's/ PartitionName=/\n/g; s/^PartitionName=//'
  common Nodes=compute-[05-12] MaxTime=7-00:00:00
  interactive Nodes=compute-[05-12] MaxTime=01:00:00
  common-lm Nodes=compute-gpu-[01-04] MaxTime=2-00:00:00 MaxMemPerCPU=10240
  gpu Nodes=compute-gpu-[01-04] MaxTime=2-00:00:00 MaxMemPerCPU=10240 AllowGroups=gpu-users
  interactive-gpu Nodes=compute-gpu-[01-04] MaxTime=01:00:00 MaxMemPerCPU=10240 AllowGroups=gpu-users
  gpu-hp Nodes=compute-gpu-[01-04] MaxTime=7-00:00:00 MaxMemPerCPU=10240 AllowGroups=gpu-users
  osg Nodes=compute-[05-12] MaxTime=2-00:00:00 AllowAccounts=osg
  osg-gpu Nodes=compute-gpu-[01-04] MaxTime=2-00:00:00 MaxMemPerCPU=10240 AllowAccounts=osg
  $ clusterwright check ncshare.yaml --json 2> /dev/null | jq -r '.diagnostics[].code'
  stranded-memory
  $ told ncshare hardware 'AMD EPYC 7543 | Zen 3 (Milan' '8568Y+ | Emerald Rapids' 'Hopper | `h200` | 141 GB | 32' \
  >   HGX HBM3e '4.8 TB/s' '18 links of NVLink 4' '900 GB/s' NVSwitch 'PCIe 5' sm_90 --gres=gpu:h200:2
  $ told ncshare performance '128 CPUs on 64 cores' --hint=nomultithread '| 2 | 16 | 4 | 32 MiB |' --cpu-bind=cores \
  >   OMP_PROC_BIND=close 'one full node is often the best' 'up to 450 GB/s | Ethernet, up to 6.25 GB/s'

Getting in, and getting GPUs:

  $ told ncshare access 'ssh USER@login-01' '`ood-01` (Open OnDemand)' "ask your institution's NCShare representative"
  $ grep -oE '(host|adapter):.*' ncshare/roles/portal/etc/ood/config/clusters.d/ncshare.yml
  host: "login-01"
  adapter: "slurm"
  $ verdict ncshare --user researcher -- -p gpu --gres=gpu:h200:1
  ["rejected","job-rejected"]
  $ verdict ncshare --user gpu-researcher -- -p gpu --gres=gpu:h200:8
  ["accepted"]
  $ verdict ncshare --user gpu-researcher -- -p gpu -N2 --gres=gpu:h200:5
  ["rejected","job-rejected"]

Storage, and the Ethernet that carries everything:

  $ mounts ncshare/roles/compute/etc/systemd/system/*.mount
  What=10.10.0.13:/hpc/home Where=/hpc/home Type=nfs4 Options=rw,_netdev,nosuid,nodev,vers=4.2,hard,proto=tcp,nconnect=8
  What=10.10.0.13:/opt/apps Where=/opt/apps Type=nfs4 Options=ro,_netdev,nosuid,nodev,vers=4.2,hard,proto=tcp,nconnect=8
  What=10.10.0.13:/work Where=/work Type=nfs4 Options=rw,_netdev,nosuid,nodev,vers=4.2,hard,proto=tcp,nconnect=8
  $ told ncshare storage '`/scratch` | 740 GB | NVMe' '`/scratch` | 42 TB | NVMe' 'copy that there as the job starts' \
  >   '50 GB per user' '75 days' '`/tmp` is on the same'
  $ grep -hoE '(interfaces|mode):.*' ncshare/hosts/compute-{05,gpu-01}/etc/netplan/*
  interfaces: ["ens1f0", "ens1f1"]
  mode: 802.3ad
  interfaces: ["ens1f0", "ens1f1"]
  mode: 802.3ad
  $ told ncshare network '2 × 10 Gb/s | 20 Gb/s | 10 Gb/s' '2 × 25 Gb/s | 50 Gb/s | 25 Gb/s'
  $ grep -hE '^(pml|NCCL_IB)' ncshare/classes/gpu/etc/{openmpi/*,nccl.conf}
  pml = ob1
  NCCL_IB_DISABLE=1

The system's own compilers, containers, and no modules or CUDA toolkit:

  $ told ncshare software '| gcc | 13.3 |' '| openmpi | 4.1.6 |' mpif90 'apptainer exec'
  $ grep -hoP '^    - "\K[^"]*' ncshare/ansible/group_vars/cluster.yml | grep -iE 'gcc|fortran|mpi|apptainer|lmod|cuda|nvidia' | sort -u | xargs
  apptainer gcc gfortran libopenmpi-dev nvidia-fabricmanager nvidia-open openmpi-bin
  $ grep -h '^always use' ncshare/classes/*/etc/apptainer/apptainer.conf
  always use nv = yes

Flags for each processor, and a warning for a job that may land on either:

  $ told ncshare compiling '`-march=znver3` | 10.3 | `-march=core-avx2`' '`-march=emeraldrapids` | 13.1 | `-xEMERALDRAPIDS`' \
  >   'AVX-512 FP16' AMX '**Any node** | `-march=x86-64-v3`' "Intel's processors only" 'Illegal instruction' \
  >   "CFLAGS='-O3 -march=znver3'" -DCMAKE_Fortran_FLAGS -arch=sm_90 CUDA_ARCHITECTURES=90 'conda install' 'exec --nv' "The driver's limit"
  $ for partitions in common-lm common,common-lm; do
  >   printf '#!/bin/bash\n#SBATCH -p %s\ngcc -march=emeraldrapids a.c\n' $partitions | verdict ncshare -
  > done
  ["accepted"]
  ["accepted","cpu-specific-code"]

CUI
---

The nodes and partitions. Nothing sets features, preemption, billing weights or CPUs for a GPU:

  $ slurm cui 'NodeName|PartitionName|Preempt'
  NodeName=cui-cpu[001-006] CPUs=64 Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 RealMemory=506880 TmpDisk=205992
  NodeName=cui-gpu[001-002] CPUs=64 Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 RealMemory=2055168 Gres=gpu:a100:8 TmpDisk=205992
  PartitionName=normal_q Nodes=cui-cpu[001-006] Default=YES MaxTime=UNLIMITED DefaultTime=01:00:00 DefMemPerCPU=7680 MaxMemPerCPU=7680 AllowAccounts=cui
  PartitionName=a100_normal_q Nodes=cui-gpu[001-002] MaxTime=UNLIMITED DefaultTime=01:00:00 DefMemPerCPU=31872 MaxMemPerCPU=31872 AllowAccounts=cui
  $ told cui hardware '| 512 GiB |' '| 2,048 GiB | 8 × NVIDIA A100 80GB' '7,168 GiB' 'Zen 2' 'at 100 Gb/s'
  $ told cui storage '240 GB | SSD' 'VAST | 656 TB'
  $ mounts cui/roles/compute/etc/systemd/system/*.mount
  What=10.20.0.12:/projects Where=/projects Type=nfs Options=rw,_netdev,nosuid,nodev,vers=3,hard,proto=tcp,nconnect=8

One account, which is not billed:

  $ verdict cui -- --account=cui
  ["accepted"]
  $ verdict cui -- --account=personal
  ["rejected","job-rejected"]
  $ told cui charges 'Nothing is billed' "ARC's other clusters"

What its users are told:

  $ told cui access 'ssh USER@cui1.arc.vt.edu' 'technology control plan' "Consult ARC's staff" COMPASS Barracuda \
  >   'VPN are refused' 'SSH keys are not accepted'
  $ told cui support 'with little notice'
  $ told cui performance developer.amd.com '| 4 | 16 MiB | 16 × 4 |'
  $ told cui compiling -march=znver2 -gencode=arch=compute_80,code=sm_80

Ganesha
-------

Two head nodes and four kinds of node, under Rocky's paths:

  $ slurm ganesha 'SlurmctldHost|NodeName'
  SlurmctldHost=head1
  SlurmctldHost=head2
  NodeName=cpu[01-20] CPUs=192 Sockets=2 CoresPerSocket=96 ThreadsPerCore=1 RealMemory=764928
  NodeName=himem[01-02] CPUs=192 Sockets=2 CoresPerSocket=96 ThreadsPerCore=1 RealMemory=1530880 Features=himem Weight=10
  NodeName=gpu[01-40] CPUs=192 Sockets=2 CoresPerSocket=96 ThreadsPerCore=1 RealMemory=764928 Gres=gpu:L40S:2
  NodeName=gh01 CPUs=72 Sockets=1 CoresPerSocket=72 ThreadsPerCore=1 RealMemory=543594 Gres=gpu:GH200:1
  $ ls ganesha/common/etc/yum.repos.d/* ganesha/hosts/gh01/etc/NetworkManager/*/ib0*
  ganesha/common/etc/yum.repos.d/cluster.repo
  ganesha/hosts/gh01/etc/NetworkManager/system-connections/ib0.nmconnection
  $ told ganesha index 'Rocky 9.4' '9 dense racks' 'Ethernet at 25 Gb/s; InfiniBand at 100 Gb/s'
  $ told ganesha hardware '| 768 GiB | 2 × NVIDIA L40S' '| 1,536 GiB |' 'aarch64 | 1 × 72 × 1' '96 GB of memory' \
  >   'NVLink-C2C to the CPU, carrying 900 GB/s' "use the CPU's memory as its own"

Every kind of node has MPI and all its storage on InfiniBand, from eight servers; GPUs read it directly:

  $ mounts ganesha/roles/compute/etc/systemd/system/*.mount
  What=10.31.0.12,10.31.0.13,10.31.0.14,10.31.0.15,10.31.0.16,10.31.0.17,10.31.0.18,10.31.0.19/home Where=/home Type=wekafs Options=rw,_netdev,nosuid,nodev,net=ib0
  What=10.31.0.12,10.31.0.13,10.31.0.14,10.31.0.15,10.31.0.16,10.31.0.17,10.31.0.18,10.31.0.19/weka Where=/weka Type=wekafs Options=rw,_netdev,nosuid,nodev,net=ib0
  $ grep -h '^UCX_TLS' ganesha/roles/compute/etc/ucx/site/ucx.conf
  UCX_TLS=^tcp
  $ ls ganesha/hosts/*/etc/cufile.json | wc -l
  41
  $ told ganesha storage 'Weka | 1 PB' 'GPUDirect Storage'

The campus directory lets in only those with an HPC account, to a pool that takes no heavy work:

  $ grep -E '^(domains|auth_provider|simple_allow_groups)' ganesha/common/etc/sssd/sssd.conf
  domains = MC
  auth_provider = ldap
  simple_allow_groups = hpc-users, hpc-admins
  $ grep -hE '^(Pubkey|Password|CPUQuota|MemoryMax)' ganesha/roles/login/etc/{ssh/sshd_config.d,systemd/system/user-.slice.d}/*
  PubkeyAuthentication no
  PasswordAuthentication yes
  CPUQuota=200%
  MemoryMax=8192M
  $ told ganesha access 'ssh UNI@hpc.c2b2.columbia.edu' '3 virtual login nodes' 'MC password' PuTTY 'PI account'
  $ told ganesha support dsbit_help@cumc.columbia.edu 'your UNI' 'The ID of each job'

A group needs its agreement:

  $ sed '/agreement: MoU-SLA 2/d' ganesha.yaml > unsigned.yaml
  $ clusterwright check unsigned.yaml --json 2> /dev/null | jq -r '.diagnostics[].code'
  agreement-missing

PKU
---

Three kinds of node in partitions of their own, and a queue that QOS, backfill and decay keep fair:

  $ slurm pku PartitionName | cut -d' ' -f1,2
  PartitionName=himem Nodes=hm[01-12]
  PartitionName=fat Nodes=fat[01-02]
  PartitionName=gpu Nodes=gpu[01-04]
  $ slurm pku 'SchedulerType|PriorityWeightQOS|PriorityDecayHalfLife'
  SchedulerType=sched/backfill
  PriorityWeightQOS=5000
  PriorityDecayHalfLife=7-00:00:00
  $ told pku queue '| QOS | 5,000 |' '## Backfill' 'half as much after 7 days'
  $ told pku partitions 'at most 512 CPUs per job' '| `small` |'

MPI goes through UCX and never over TCP. A list of transports for CPU nodes would crash GPU programs:

  $ grep -hE '^(UCX_TLS|pml |btl )' pku/classes/himem/etc/{ucx,openmpi}/*
  UCX_TLS=^tcp
  pml = ucx
  btl = ^openib,uct,ofi,usnic
  $ grep -o 'I_MPI_OFI_PROVIDER=.*' pku/roles/compute/etc/profile.d/mpi.sh
  I_MPI_OFI_PROVIDER='mlx'
  $ sed 's/^mpi:/&\n  ucx: {UCX_TLS: "rc,sm,self"}/' pku.yaml > listed.yaml
  $ clusterwright check listed.yaml --json 2> /dev/null | jq -r '.diagnostics[].code'
  ucx-breaks-gpu-buffers

Three layers of storage, of which the cache is filled from the parallel one:

  $ mounts pku/roles/compute/etc/systemd/system/{home,work,cache}.mount
  What=10.40.0.14:/home Where=/home Type=nfs4 Options=rw,_netdev,nosuid,nodev,vers=4.2,hard,proto=tcp
  What=10.41.0.15@o2ib:/work Where=/work Type=lustre Options=rw,_netdev,nosuid,nodev,flock
  What=10.40.0.19:/cache Where=/cache Type=nfs4 Options=ro,_netdev,nosuid,nodev,vers=4.2,hard,proto=tcp
  $ grep -o 'rsync.*' pku/hosts/cache01/etc/systemd/system/fill-cache.service
  rsync --archive --delay-updates --delete-after --one-file-system /work/reference/ /cache/

Two toolchains side by side, with the four applications, and read-only containers:

  $ (cd pku/common/usr/local/share/modules/icelake-sm_90 && find MPI -name '[0-9]*.lua' | sort)
  MPI/gcc/11.4.1/openmpi/4.1.6/gromacs/2024.3.lua
  MPI/gcc/11.4.1/openmpi/4.1.6/lammps/20240829.1.lua
  MPI/gcc/11.4.1/openmpi/4.1.6/openfoam/2312.lua
  MPI/intel/2024.2.1/impi/2021.13.1/vasp/6.4.3.lua
  $ grep -oP '^    - "\K\w+@=\S+( \+cuda)?' pku/classes/gpu/usr/local/share/spack/software/spack.yaml
  openmpi@=4.1.6
  gromacs@=2024.3 +cuda
  lammps@=20240829.1
  openfoam@=2312
  $ told pku software gromacs/2024.3 lammps/20240829.1 openfoam/2312 vasp/6.4.3 singularity 'An image is read-only'

The four steps of acceptance, with their limits and the eight lines of the checklist:

  $ clusterwright accept run pku.yaml --plan 2> /dev/null | awk '$1 ~ /^(hpl|latency|bandwidth|nccl|burn-in)$/ {print $1, ($1 == "burn-in" ? $5 : "")}' | uniq | xargs
  hpl latency bandwidth nccl burn-in 3d
  $ mkdir results && cp "$TESTDIR/../benchmarks/osu_latency.out" results
  $ clusterwright accept judge pku.yaml results -o judged --json 2> /dev/null > verdict.json
  $ jq -r '.criteria[] | select(.name | test("^(hpl|latency|bandwidth)$")) | "\(.name): \(.threshold)"' verdict.json
  hpl: at least 3,705 Gflop/s
  hpl: at least 6,650 Gflop/s
  hpl: at least 3,705 Gflop/s
  latency: under 1.5 us
  bandwidth: at least 370 Gb/s
  $ jq '.checklist | length' verdict.json
  8

CELLIA
------

A KNS, which OpenSM routes with our engine:

  $ grep -E '^(event_plugin_name|routing_engine)' cellia/hosts/node01/etc/opensm/opensm.conf
  event_plugin_name clusterwright
  routing_engine clusterwright,nue,no_fallback

In the model it does better than a fat-tree of the same switches under some traffic, and worse under other:

  $ clusterwright fabric compare cellia.yaml fat-tree:36,radix=8 --pattern shifts,transpose | grep -E '^([AB] |shifts|transpose)'
  A  cellia.yaml: kns, 6-ary 2-direct 1-indirect, routed by hybrid-dor
  B  fat-tree:36,radix=8: fat-tree, 3 levels, routed by d-mod-k
  shifts                   1.000 / 1.000  0.962 / 0.700
  transpose                0.200 / 0.200  0.733 / 0.500

The output of each of its four benchmarks is read:

  $ cat > gpcnet.out <<'END'
  > Network Tests v1.3
  >   Test with 504 MPI ranks (36 nodes)
  > |            Isolated Network Tests              |
  > |                       Name | Avg |  99% | Units |
  > |     RR Two-sided Lat (8 B) | 2.5 |    4 |  usec |
  > | Multiple Alltoall (4096 B) | 150 |  120 | MiB/s/rank |
  > +----------------------------+-----+------+-------+
  > END
  $ clusterwright accept parse "$TESTDIR"/../benchmarks/{hpcc.txt.gz,graph500.out.gz,netgauge.out} gpcnet.out --json |
  >   jq -r '.results[] | "\(.benchmark) \(.status)"'
  hpcc ok
  graph500 ok
  netgauge ok
  gpcnet ok
