A site is imported with its accounts, and what the import had to choose is said.

  $ cp -r "$TESTDIR/../sites/campus" site
  $ clusterwright import slurm site/slurm.conf --accounts site/accounts.sh -o cluster.yaml
  note: the files do not name their Slurm release, so the file says 24.11 [import-assumption]
    fix: give --slurm-version, since some of Slurm's defaults depend on it
  Wrote cluster.yaml for Slurm 24.11: 12 nodes in 3 classes, 4 partitions, 3 accounts, 4 users.
  Next: clusterwright check cluster.yaml
  $ clusterwright check cluster.yaml 2> /dev/null
  campus: 12 nodes, 208 cores, 288 CPUs, 9 GPUs, 4 partitions; 2 warnings

Importing our own rendering changes nothing.

  $ clusterwright render cluster.yaml -o out > /dev/null 2>&1
  $ clusterwright import slurm out/common/etc/slurm -o - | diff cluster.yaml -

Several files may follow one --accounts, and slurm.conf may come after it.

  $ printf 'Name|Priority\nfast|5\n' > qos.txt
  $ printf 'Account|User|Def Acct\nlab|al|lab\n' > users.txt
  $ clusterwright import slurm site --accounts qos.txt users.txt -o - 2> /dev/null > both.yaml
  $ grep -E '^  (fast|al):' both.yaml
    fast: {priority: 5}
    al: lab
  $ clusterwright import slurm --accounts qos.txt site users.txt -o - 2> /dev/null | diff both.yaml -

A cluster file that has been edited is not replaced.

  $ echo '# mine' >> cluster.yaml
  $ clusterwright import slurm out/common/etc/slurm -o cluster.yaml
  error: cluster.yaml exists and differs from this import; remove it, or import to another name and compare the two
  [2]
  $ tail -1 cluster.yaml
  # mine

A password is left out, and scripts are told where it stood.

  $ echo 'StoragePass=hunter2' > site/slurmdbd.conf
  $ clusterwright import slurm site --accounts site/accounts.sh --slurm-version 25.11 -o new.yaml --json |
  >   jq -c '.file, .slurm_version, .summary, (.diagnostics[] | [.code, .severity, .file, .line])'
  "new.yaml"
  "25.11"
  {"nodes":12,"cores":208,"cpus":288,"gpus":9,"partitions":4,"node_classes":3,"qos":3,"accounts":3,"users":4}
  ["secret-left-out","warning","site/slurmdbd.conf",1]
  $ grep -c hunter2 new.yaml
  0
  [1]

A site with mistakes imports. check names them, and what an upgrade would break.

  $ cat > slurm.conf << END
  > ClusterName=old
  > ControlMachine=head
  > SelectType=select/cons_res
  > NodeName=n[1-4] Procs=8 RealMemory=15900
  > PartitionName=main Nodes=n[1-5] Default=YES MaxTime=60
  > END
  $ clusterwright import slurm slurm.conf --slurm-version 22.05 -o old.yaml > /dev/null
  $ clusterwright check old.yaml --slurm-version 24.11 --json | jq -r '.diagnostics[].message'
  no node class has 'n5'
  Slurm 24.11 will not start with SelectType=select/cons_res (since 23.11)

What is not Slurm's writes nothing.

  $ clusterwright import slurm cluster.yaml -o none.yaml
  cluster.yaml: error: this is neither slurm.conf nor the output of 'scontrol show config', 'node' or 'partition' [unreadable-input]
    fix: give one of those; sacctmgr's files go after --accounts
  nothing was imported
  [2]
  $ clusterwright import slurm absent.conf -o none.yaml
  error: cannot read absent.conf: No such file or directory
  [2]
  $ test -e none.yaml
  [1]
