The model's mean wait is within 5% of real Slurm's, on every workload that ran in real time:

  $ cd "$TESTDIR/../runs"
  $ CW_REPEATS=1 ../../bench/fidelity gpus preemption shares ncshare pku pku-builtin pku-tune-* > "$CRAMTMP/table"
  $ awk -F ' [|] ' '$2 == "all" { print $1, $NF }' "$CRAMTMP/table"
  | gpus 5% |
  | preemption 5% |
  | shares 5% |
  | ncshare 5% |
  | pku 5% |
  | pku-builtin 5% |
  | pku-tune-after 5% |
  | pku-tune-before 5% |

These classes, and no others, are more than 10% out:

  $ awk -F ' [|] ' '/MISSED/ { print $1, $2 }' "$CRAMTMP/table"
  | preemption urgent
  | ncshare 17-64 CPUs
  | ncshare 65-256 CPUs
  | ncshare 257-1,024 CPUs

The judge can fail. Here the cluster has backfill, and the record is of one without:

  $ mkdir "$CRAMTMP/wrong" && cp pku/cluster.yaml pku-tune-before/run1.psv.gz "$CRAMTMP/wrong"
  $ CW_REPEATS=1 ../../bench/fidelity "$CRAMTMP/wrong" | awk -F ' [|] ' '$2 == "all" { print $NF }'
  MISSED |
