#!/usr/bin/env bats
# accept run, when programs and nodes go wrong.
# shellcheck source=tests/lab/accept.bash
source "$BATS_TEST_DIRNAME/accept.bash"

setup_file() { up "$dock" --max-nodes 4; }
teardown_file() { down; }

# site_build KEY COMMANDS: the cluster file names a script as the site's build of that benchmark.
site_build() {
  printf '#!/bin/bash\n%s\n' "$2" | as root sh -c 'cat >/lab/build && chmod 755 /lab/build'
  cat "$dock" - >cluster.yaml <<<"acceptance: {programs: {$1: /lab/build}}"
}

@test "a plan for the lab says so first, and --no-lab plans for the hardware" {
  run -0 clusterwright accept run "$dock" --plan --lab "$lab"
  [[ ${lines[0]} == "note: this plan is for the lab $lab,"* ]]
  run -0 clusterwright accept run "$dock" --plan --no-lab
  [[ $output == *' on 12 nodes: '* && $output != *'the lab'* ]]
}

@test "a crash and a time-out spoil only their own measurements, and --retry repeats those" {
  # shellcheck disable=SC2016
  site_build stream 'case $(hostname) in n01) echo "bad DIMM"; exit 3 ;; n02) sleep 600 ;; esac'
  run -1 accept --only inventory,stream --nodes 'n[01-02]' --timeout 8s
  [[ $(recorded '.jobs[].state') == 'finished finished failed timed-out' ]]
  [[ $(recorded '.jobs[2].note') == 'it ended with status 3: bad DIMM' ]]

  cp "$dock" cluster.yaml
  accept --retry
  [[ $(recorded '.jobs[] | .state, .attempts') == 'finished 1 finished 1 finished 2 finished 2' ]]
  grep -q 'bad DIMM' run/earlier/stream/n01.out.1
}

@test "Ctrl-C cancels the run's jobs and no others, and a second run in the folder is refused" {
  site_build hpl 'sleep 600'
  bystander=$(as root sbatch --parsable --nodelist=n03 --output=/dev/null --wrap 'sleep 600')
  begin --only hpl --nodes 'n[01-03]'
  eventually has_queued RUNNING 3
  run -2 clusterwright accept run cluster.yaml --lab "$lab" -o run
  [[ $output == *"another 'accept run' is at work"* ]]

  kill -INT "$runner"
  wait "$runner" || [[ $? == 2 ]]
  [[ $(as root squeue --noheader --states=RUNNING,PENDING --format=%i) == "$bystander" ]]
  [[ $(recorded '.jobs[].state') == 'planned planned planned' ]]

  # A job that another's work keeps waiting is given up, and is not held against its node.
  run -2 accept --nodes n03 --wait 1s
  as root scancel "$bystander"
  [[ $output == *'hpl-n03 skipped: it did not start within 1s'* ]]
}

@test "a run whose first jobs are all refused stops, and goes on within a limit on submitted jobs" {
  run -2 accept --only inventory,storage --nodes 'n[01-03]' --reservation none
  [[ $output == *'none of the first jobs ran: Slurm refused its job: '*reservation* ]]

  as root sacctmgr --immediate modify user root set MaxSubmitJobs=1
  accept --only inventory
  as root sacctmgr --immediate modify user root set MaxSubmitJobs=-1
  [[ $(recorded '.jobs[] | select(.nodes[0] < "n04") | .state') == 'finished finished finished planned' ]]
}

@test "a drained node fails at once, and a hung one costs a time-out" {
  as root scontrol update NodeName=n03 State=DRAIN Reason='no cable'
  slurmd=$(on n04 cat /run/slurmd.pid)
  on n04 sh -c "kill -STOP $slurmd"
  run -1 accept --only inventory,stream --nodes 'n02,n03,n04' --timeout 12s
  on n04 sh -c "kill -CONT $slurmd"
  is_state stream-n02 finished
  [[ $(recorded '.jobs[] | select(.name == "stream-n03") | .note') == 'n03 is drain'*' (no cable)' ]]
  [[ $(recorded '.jobs[] | select(.nodes == ["n04"]) | .state') =~ ^(timed-out|failed)\ failed$ ]]
  [[ $(ruled inventory-runs '.culprits[]') == *n03* ]]
}
