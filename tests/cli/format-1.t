The files in tests/compatibility/format-1 were written for the first release, and are never edited.
Whatever changes, they must open and mean what they meant.

  $ cd "$TESTDIR/../compatibility/format-1"
  $ export LC_ALL=C

Every key, choice and default of that release's schema is still there, and no further key is required
of a section that it had:

  $ clusterwright reference schema | jq -r -f ../schema_paths.jq > "$CRAMTMP/keys.txt"
  $ comm -23 keys.txt "$CRAMTMP/keys.txt"
  $ comm -13 keys.txt "$CRAMTMP/keys.txt" | sed -n 's/[^.]* required$//p' | grep -Ff - keys.txt
  [1]

Each file opens without an error, as the same cluster:

  $ for file in *.yaml; do
  >   clusterwright check --json $file | jq -c --arg file $file \
  >     '[$file, (.summary | .nodes, .cores, .cpus, .gpus, .partitions), (.diagnostics[] | select(.severity == "error"))]'
  > done
  ["adopted.yaml",6,48,48,8,1]
  ["cellia.yaml",36,504,504,0,1]
  ["cui.yaml",8,512,512,16,2]
  ["every-key.yaml",6,160,288,10,4]
  ["ganesha.yaml",63,11976,11976,81,3]
  ["ncshare.yaml",12,896,1792,32,8]
  ["pku.yaml",18,1408,1408,32,3]
  ["spellings.yaml",10,424,680,2,4]

A job fares as it did:

  $ ask() {
  >   clusterwright explain --json "$@" | jq -c '[.outcome, .partition, .nodes, .cpus, .mem_mb, .gpus, .time_limit_min]'
  > }
  $ for file in *.yaml; do echo "$file $(ask $file -- -n 3)"; done
  adopted.yaml ["accepted","batch",1,3,8192,0,null]
  cellia.yaml ["accepted","bench",1,14,30716,0,60]
  cui.yaml ["accepted","normal_q",1,3,23040,0,60]
  every-key.yaml ["accepted","main",1,4,8192,0,60]
  ganesha.yaml ["accepted","cpu",1,3,11952,0,720]
  ncshare.yaml ["accepted","common",1,4,16000,0,10080]
  pku.yaml ["accepted","himem",1,3,47808,0,120]
  spellings.yaml ["accepted","p1",1,4,8192,0,90]
  $ ask ncshare.yaml -- -p gpu --cpus-per-task=4 --mem=200G
  ["accepted","gpu",1,20,204800,0,2880]
  $ ask every-key.yaml --user Ada -- -p gpu --gres=gpu:fg:2
  ["accepted","gpu",1,4,102400,2,2880]
  $ ask every-key.yaml --user cy -- -p gpu --gres=gpu:fg:2
  ["rejected",null,null,null,null,null,null]
  $ ask every-key.yaml --user Ada -- -p spare --gres=gpu:1
  ["rejected",null,null,null,null,null,null]
  $ ask every-key.yaml --user Ada -- -p whole
  ["accepted","whole",1,64,204800,0,1440]

Slurm is told the same of each node and partition, and of the queue's policy:

  $ for file in *.yaml; do
  >   clusterwright render $file -o "$CRAMTMP/$file" > /dev/null 2>&1
  >   grep -hE '^(NodeName|NodeSet|PartitionName|Preempt|Priority|Scheduler|(Def|Max)Mem|Slurmctld(Host|Port))' \
  >     "$CRAMTMP/$file/common/etc/slurm/slurm.conf" | sed "s/^/${file%.yaml}: /"
  > done | diff slurm.txt -

Hosts keep the addresses that were assigned to them:

  $ grep -E '\s(ctl|standby|web|c4|g2-ib)(\s|$)' "$CRAMTMP/every-key.yaml/common/etc/hosts" | awk '{ print $1, $2 }'
  10.0.9.1 ctl.hpc.example.org
  10.0.0.10 standby.hpc.example.org
  10.0.0.11 web.hpc.example.org
  10.0.10.4 c4.hpc.example.org
  10.1.2.2 g2-ib.hpc.example.org

A file of a later format is not half read:

  $ sed 's/^format: 1/format: 2\nnew_section: {}/' every-key.yaml > "$CRAMTMP/later.yaml"
  $ clusterwright check --json "$CRAMTMP/later.yaml" | jq -r '.diagnostics[] | "\(.code): \(.message); \(.fix)"'
  unsupported-format: format 2 is newer than this release, which reads format 1; upgrade Clusterwright
