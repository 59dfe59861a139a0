#!/usr/bin/env bats
# deliver proves each example, and clusters that use what the examples do not.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# delivers FILE KIND...: every check passes, and there is one of each KIND.
delivers() {
  cp "$1" "$BATS_TEST_TMPDIR/cluster.yaml"
  cd "$BATS_TEST_TMPDIR" || return
  clusterwright deliver cluster.yaml -o out --require-lab --json >result.json 3>&- || {
    jq '.checks[] | select(.status != "pass")' result.json
    return 1
  }
  [[ $(jq -r '[.checks[] | select(.origin == "lab") | .kind] | unique | join(" ")' result.json) == "${*:2}" ]]
}

@test "NCShare" {
  delivers "$examples/ncshare.yaml" access accounting boot database gpus guide limits mpi nodes partitions preemption
  grep -q 'slurmctld version' out/lab/slurm-01/slurmctld.log
}

@test "CUI" { delivers "$examples/cui.yaml" access accounting boot database gpus guide limits mpi nodes partitions; }
@test "Ganesha" { delivers "$examples/ganesha.yaml" accounting boot database fabric failover gpus guide limits mpi nodes partitions; }
@test "PKU" { delivers "$examples/pku.yaml" accounting boot database fabric gpus guide limits mpi nodes partitions; }
@test "CELLIA" { delivers "$examples/cellia.yaml" accounting boot fabric guide limits mpi nodes partitions; }

@test "the file that init writes" {
  clusterwright init "$BATS_TEST_TMPDIR/new.yaml"
  delivers "$BATS_TEST_TMPDIR/new.yaml" accounting boot database gpus guide limits mpi nodes partitions preemption
}

@test "a file with no roles, networks or users" {
  delivers "$clusters/sketch.yaml" access accounting boot gpus guide limits mpi nodes partitions preemption
}

@test "every kind of limit" { delivers "$clusters/limits.yaml" access accounting boot database gpus guide limits mpi nodes partitions; }
@test "every mode of preemption" { delivers "$clusters/tiers.yaml" accounting boot database failover gpus guide limits mpi nodes partitions preemption; }
@test "preemption by QOS, with jobs left to wait" { delivers "$clusters/qos.yaml" access accounting boot database guide limits mpi nodes partitions preemption; }

@test "long account limits, budgets and GPU-only QOS" {
  delivers "$clusters/budgets.yaml" accounting boot database gpus guide limits mpi nodes partitions preemption
}

@test "one machine, with no database" { delivers "$clusters/workstation.yaml" boot gpus guide limits nodes partitions; }

@test "a sample stands for a cluster of thousands" {
  cd "$BATS_TEST_TMPDIR"
  sed 's/node\[01-36\]/node[0001-5000]/; s#0.0/24#0.0/16#; /fabric:/,/subnet_managers/d' \
    "$examples/cellia.yaml" >large.yaml
  run -0 clusterwright deliver large.yaml -o out --require-lab --max-nodes 4
  [[ $output == *"4 of 5000 started"* ]]
}

@test "a guide's examples for more nodes than the lab has are not run" {
  cd "$BATS_TEST_TMPDIR"
  run -0 --separate-stderr clusterwright deliver "$examples/cellia.yaml" -o out --max-nodes 1 --json
  [[ $(jq -r '.checks[] | select(.kind == "guide" and .status != "pass") | "\(.status) \(.name)"' <<<"$output") == \
    "not-run the guide's mpi-nodes.sh runs as stated"$'\n'"not-run the guide's hybrid.sh runs as stated" ]]
}
