  $ cd "$TESTDIR/../.."

The five sites add up to what they publish:

  $ for site in ncshare cui ganesha pku cellia; do
  >   clusterwright check "examples/$site.yaml" --json | jq -c '.summary | del(.memory_mb)'
  > done
  {"nodes":12,"cores":896,"cpus":1792,"gpus":32,"partitions":8}
  {"nodes":8,"cores":512,"cpus":512,"gpus":16,"partitions":2}
  {"nodes":63,"cores":11976,"cpus":11976,"gpus":81,"partitions":3}
  {"nodes":18,"cores":1408,"cpus":1408,"gpus":32,"partitions":3}
  {"nodes":36,"cores":504,"cpus":504,"gpus":0,"partitions":1}

CUI's page contradicts itself, and that fails nothing:

  $ clusterwright check examples/cui.yaml --json > "$CRAMTMP/cui.json"
  $ jq -r '.diagnostics[] | select(.code == "published-mismatch") | "\(.severity): \(.message)"' "$CRAMTMP/cui.json"
  warning: EPYC 7542 is Zen 2 (Rome), not 'Milan'
  warning: --mem can ask class 'cpu' for at most 480 GiB (64 CPUs at 7680 MiB in 'normal_q'), not 495 GiB
  warning: EPYC 7542 is Zen 2 (Rome), not 'Milan'
  warning: --mem can ask class 'gpu' for at most 1992 GiB (64 CPUs at 31872 MiB in 'a100_normal_q'), not 2007 GiB

A new file is clean, and is never written over:

  $ cd "$CRAMTMP"
  $ clusterwright init
  Wrote cluster.yaml. Edit it, then run: clusterwright check cluster.yaml
  $ clusterwright check cluster.yaml
  mycluster: 6 nodes, 384 cores, 384 CPUs, 8 GPUs, 3 partitions; no errors or warnings
  $ clusterwright init cluster.yaml
  error: cluster.yaml exists already; remove it, or give another name
  [2]

A file with errors still gets its summary:

  $ sed 's/max_time: 2d/max_tmie: 2d/' cluster.yaml > slip.yaml
  $ clusterwright check slip.yaml
  slip.yaml:31:5: error: 'max_tmie' is not a key of 'partitions.gpu' [unknown-key]
     31 |     max_tmie: 2d
        |     ^~~~~~~~
        fix: did you mean 'max_time'?
  mycluster: 6 nodes, 384 cores, 384 CPUs, 8 GPUs, 3 partitions; 1 error
  [1]
  $ clusterwright check slip.yaml --json | jq -c '.diagnostics[]'
  {"code":"unknown-key","severity":"error","file":"slip.yaml","line":31,"column":5,"message":"'max_tmie' is not a key of 'partitions.gpu'","fix":"did you mean 'max_time'?"}

--slurm-version overrides the file's:

  $ sed 's/^slurm:/&\n  settings: {SelectType: select\/cons_res}/' cluster.yaml > old.yaml
  $ clusterwright check old.yaml --slurm-version 23.02 > /dev/null
  $ clusterwright check old.yaml --slurm-version 23.11 --json | jq -r '.diagnostics[].message'
  Slurm 23.11 will not start with SelectType=select/cons_res
  $ clusterwright check old.yaml --slurm-version 21.08
  error: --slurm-version: '21.08' is not a supported Slurm release; use 22.05, 23.02, 23.11, 24.05, 24.11, 25.05, 25.11 or 26.05
  [2]

What is not a cluster file is wrong (1); what cannot be read or written is not examined (2):

  $ clusterwright check /dev/zero --json | jq -c '[.summary, .diagnostics[].code]'
  [null,"over-limit"]
  $ clusterwright check /dev/null 2> /dev/null
  [1]
  $ clusterwright check absent.yaml --json
  {
    "error": "cannot read absent.yaml: No such file or directory"
  }
  error: cannot read absent.yaml: No such file or directory
  [2]
  $ clusterwright check .
  error: cannot read .: Is a directory
  [2]
  $ clusterwright check cluster.yaml > /dev/full
  error: cannot write to standard output
  [2]
  $ clusterwright check 2> /dev/null
  [2]
