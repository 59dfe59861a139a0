An example works away from the checkout:

  $ cp "$TESTDIR/../../examples/ganesha.yaml" .
  $ clusterwright render ganesha.yaml -o one | grep -vE 'classes/(cpu|himem|gh200)'
  wrote   ansible/ (52 files)
  wrote   classes/l40s/etc/clusterwright/node.json
  wrote   classes/l40s/etc/modules-load.d/cluster.conf
  wrote   classes/l40s/etc/modules-load.d/gpudirect.conf
  wrote   classes/l40s/etc/nccl.conf
  wrote   classes/l40s/etc/openmpi/openmpi-mca-params.conf
  wrote   classes/l40s/etc/profile.d/mpi.sh
  wrote   common/etc/clusterwright/people
  wrote   common/etc/hosts
  wrote   common/etc/slurm/cgroup.conf
  wrote   common/etc/slurm/gres.conf
  wrote   common/etc/slurm/slurm.conf
  wrote   common/etc/slurm/topology.conf
  wrote   common/etc/sssd/sssd.conf
  wrote   common/etc/yum.repos.d/cluster.repo
  wrote   roles/accounting/etc/chrony.conf
  wrote   roles/accounting/etc/my.cnf.d/slurm.cnf
  wrote   roles/accounting/etc/slurm/accounting.sh
  wrote   roles/accounting/etc/slurm/database.sql
  wrote   roles/accounting/etc/slurm/slurmdbd.conf
  wrote   roles/compute/etc/chrony.conf
  wrote   roles/compute/etc/clusterwright/health-check
  wrote   roles/compute/etc/security/limits.d/90-memlock.conf
  wrote   roles/compute/etc/ssh/sshd_config.d/00-cluster.conf
  wrote   roles/compute/etc/systemd/system/cluster-storage.service
  wrote   roles/compute/etc/systemd/system/home.mount
  wrote   roles/compute/etc/systemd/system/remote-fs.target.d/cluster.conf
  wrote   roles/compute/etc/systemd/system/slurmd.service.d/memlock.conf
  wrote   roles/compute/etc/systemd/system/slurmd.service.d/mounts.conf
  wrote   roles/compute/etc/systemd/system/weka.mount
  wrote   roles/compute/etc/ucx/site/ucx.conf
  wrote   roles/controller/etc/clusterwright/access-controls.md
  wrote   roles/controller/etc/modules-load.d/cluster.conf
  wrote   roles/controller/etc/ssh/sshd_config.d/00-cluster.conf
  wrote   roles/controller/etc/systemd/system/cluster-storage.service
  wrote   roles/controller/etc/systemd/system/remote-fs.target.d/cluster.conf
  wrote   roles/controller/etc/systemd/system/slurmctld.service.d/mounts.conf
  wrote   roles/controller/etc/systemd/system/weka.mount
  wrote   roles/login/etc/chrony.conf
  wrote   roles/login/etc/clusterwright/host-keys
  wrote   roles/login/etc/profile.d/mpi.sh
  wrote   roles/login/etc/ssh/sshd_config.d/00-cluster.conf
  wrote   roles/login/etc/systemd/system/cluster-storage.service
  wrote   roles/login/etc/systemd/system/home.mount
  wrote   roles/login/etc/systemd/system/remote-fs.target.d/cluster.conf
  wrote   roles/login/etc/systemd/system/user-.slice.d/50-cluster.conf
  wrote   roles/login/etc/systemd/system/user-0.slice.d/60-cluster.conf
  wrote   roles/login/etc/systemd/system/weka.mount
  wrote   roles/storage/etc/chrony.conf
  wrote   roles/storage/etc/modules-load.d/cluster.conf
  wrote   roles/storage/etc/ssh/sshd_config.d/00-cluster.conf
  wrote   hosts/gh01/etc/NetworkManager/system-connections/enP2s2f0np0.nmconnection
  wrote   hosts/cpu[01-20],gpu[01-40],himem[01-02]/etc/NetworkManager/system-connections/eno12399np0.nmconnection
  wrote   hosts/cpu[01-20],gh01,gpu[01-40],himem[01-02]/etc/NetworkManager/system-connections/ib0.nmconnection
  wrote   hosts/head2/etc/chrony.conf
  wrote   hosts/gh01,gpu[01-40]/etc/cufile.json
  wrote   hosts/head[1-2]/etc/rdma/opensm.conf
  one: 286 written, 0 unchanged, 0 removed, for Slurm 24.11
  $ stat -c '%a %n' one/roles/accounting/etc/slurm/{slurmdbd.conf,accounting.sh}
  600 one/roles/accounting/etc/slurm/slurmdbd.conf
  755 one/roles/accounting/etc/slurm/accounting.sh
  $ grep -w -e login1 -e gh01 one/common/etc/hosts
  10.30.0.12      login1
  10.30.4.1       gh01
  10.31.4.1       gh01-ib

The same input gives the same bytes, whatever the line ends, the locale or the umask:

  $ sed 's/$/\r/' ganesha.yaml > dos.yaml
  $ (umask 077; LC_ALL=C.UTF-8 TZ=Asia/Tokyo clusterwright render dos.yaml -o two > /dev/null)
  $ diff -r one two

A design with errors leaves the earlier output whole:

  $ sed 's/768 GiB/768/' ganesha.yaml > bad.yaml
  $ clusterwright render bad.yaml -o one 2>&1 | tail -1
  bad.yaml has 2 errors; nothing was done
  $ diff -r one two

A file of ours that is no longer wanted goes; the site's own stay:

  $ echo mine > one/roles/accounting/etc/notes
  $ sed 's/Rocky 9.4/Debian 12/' ganesha.yaml > debian.yaml
  $ clusterwright render debian.yaml -o one --json | jq -c '.removed | map(select(contains("NetworkManager") | not))'
  ["common/etc/yum.repos.d/cluster.repo","hosts/head1/etc/rdma/opensm.conf","hosts/head2/etc/chrony.conf","hosts/head2/etc/rdma/opensm.conf","roles/accounting/etc/chrony.conf","roles/accounting/etc/my.cnf.d/slurm.cnf","roles/compute/etc/chrony.conf","roles/login/etc/chrony.conf","roles/storage/etc/chrony.conf"]
  $ cat one/roles/accounting/etc/notes
  mine

A release gets its own spelling:

  $ for release in 25.11 26.05; do
  >   clusterwright render "$TESTDIR/../../examples/cellia.yaml" -o $release --slurm-version $release > /dev/null
  >   grep -oE '(OverSubscribe|Exclusive)=\w+' $release/common/etc/slurm/slurm.conf
  > done
  OverSubscribe=EXCLUSIVE
  Exclusive=NODE

Slurm reads our host ranges as we do:

  $ clusterwright render "$TESTDIR/../clusters/limits.yaml" -o limits > /dev/null
  $ range=$(sed -n 's/^PartitionName=closed Nodes=\([^ ]*\).*/\1/p' limits/common/etc/slurm/slurm.conf)
  $ SLURM_CONF=limits/common/etc/slurm/slurm.conf scontrol show hostnames "$range" | xargs
  r1n1 r1n2 r2n1 r2n2 mi1 mi2 mi3

The accounting script is sound shell, with hostile text in it:

  $ shellcheck --exclude=SC1112,SC2016 limits/roles/accounting/etc/slurm/accounting.sh
