What a command writes is whole, or as it was before.

  $ clusterwright init a.yaml > /dev/null
  $ sed 's/01-04/01-40/; s/mycluster/other/' a.yaml > b.yaml
  $ cp "$TESTDIR/../fabrics/small.topo" "$TESTDIR/../benchmarks/"{hpl,stream}.out .
  $ state() { find out -type f -exec cksum {} + -o -print | sort; }
  $ clusterwright render a.yaml -o out/config > /dev/null
  $ clusterwright guide a.yaml -o out/guide &> /dev/null
  $ clusterwright simulate a.yaml --hours 9 -o out/queue --jobs out/jobs.tsv &> /dev/null
  $ clusterwright fabric build kns:4x2 -o out/fabric > /dev/null
  $ clusterwright fabric route small.topo --lft out/tables > /dev/null
  $ : > out/empty.yaml
  $ state > before

A limit on the size of a file stands for a full disk:

  $ when_full() { prlimit --fsize=400 clusterwright "$@" 2>&1 | grep ^error; state | diff before -; }
  $ when_full render b.yaml -o out/config
  error: cannot write out/config/ansible/group_vars/cluster.yml: File too large
  $ when_full render b.yaml -o out/new
  error: cannot write out/new/ansible/files.tsv: File too large
  $ when_full guide b.yaml -o out/guide
  error: cannot write out/guide/docs/cluster.svg: File too large
  $ when_full simulate b.yaml --hours 9 -o out/queue --jobs out/jobs.tsv
  error: cannot write out/jobs.tsv: File too large
  $ when_full fabric build kns:6x2 -o out/fabric
  error: cannot write out/fabric/cables.csv: File too large
  $ when_full fabric route out/fabric/fabric.net --lft out/tables
  error: cannot write out/tables: File too large
  $ when_full accept compare hpl.out stream.out -o out/comparison
  error: cannot write out/comparison/comparison.json: File too large
  $ when_full init out/cluster.yaml
  error: cannot write out/cluster.yaml: File too large
  $ when_full import slurm out/config/common/etc/slurm/slurm.conf -o out/empty.yaml
  error: cannot write out/empty.yaml: File too large
  $ clusterwright check a.yaml > /dev/full
  error: cannot write to standard output
  [2]

If a late rename fails, the earlier ones are undone, even that of a directory's only file:

  $ strace -o log -e inject=/^rename:error=ENOSPC:when=40 clusterwright render b.yaml -o out/config
  error: cannot move *: No space left on device (glob)
  [2]
  $ state | diff before -

A signal in the midst of the renames waits for the last of them:

  $ clusterwright render b.yaml -o expected > /dev/null
  $ for signal in INT TERM HUP; do
  >   clusterwright render a.yaml -o out/config > /dev/null
  >   env --default-signal strace -o log -e trace=/^rename -e inject=/^rename:signal=$signal:when=3 \
  >     clusterwright render b.yaml -o out/config
  >   tail -1 log
  >   diff -r expected out/config
  > done 2> /dev/null
  +++ killed by SIGINT +++
  +++ killed by SIGTERM +++
  +++ killed by SIGHUP +++

A reader that has left costs no file, and gets no complaint:

  $ mkfifo pipe
  $ exec 3<> pipe 4> pipe 3<&-
  $ env --default-signal clusterwright render b.yaml -o unread >&4
  [141]
  $ diff -r expected unread
