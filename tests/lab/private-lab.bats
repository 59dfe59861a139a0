#!/usr/bin/env bats
# A lab that deliver starts for itself is reached by its name alone.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  sed "s/^name: .*/name: private$$/" "$clusters/workstation.yaml" >cluster.yaml
  lab=deliver-$$
}
teardown() { down; }

@test "deliver's own lab is neither offered nor picked" {
  up cluster.yaml
  as root true
  run -2 clusterwright lab status --name "$lab-not"
  [[ ${output/"$lab-not"/} != *"$lab"* ]]
  clusterwright accept run cluster.yaml --plan >plan 2>&1
  run ! grep 'of the lab' plan
  clusterwright accept run cluster.yaml --plan --lab "$lab" 2>&1 | grep 'of the lab'
  [[ $(down) == "Lab $lab is down." ]]
}
