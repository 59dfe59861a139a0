#!/usr/bin/env bats
# A search runs as a job array on real Slurm.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

teardown() { down; }

@test "the shards of an array give what the same shards give by hand" {
  cd "$BATS_TEST_TMPDIR"
  cat >site.yaml <<'END'
format: 1
name: site
roles: {controller: ctl}
nodes:
  n: {hosts: "n[1-2]", cpu: {cores: 8}, memory: 15 GiB}
partitions:
  cpu: {nodes: n, max_time: 1d}
scheduling: {backfill: false}
END
  search=(clusterwright tune site.yaml --hours 240 --budget 5 --goal 'mean wait under 1s')
  "${search[@]}" --array 2 --results 'by slurm' >search.sh
  up site.yaml
  as root sbatch --wait --cpus-per-task=2 search.sh

  for shard in 1 2; do "${search[@]}" --shard "$shard/2" --results by-hand; done
  diff -r 'by slurm' by-hand
  run -1 --separate-stderr sh search.sh merge --json
  [[ $(jq .tried <<<"$output") == 10 ]]
}
