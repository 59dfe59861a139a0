#!/usr/bin/env bats
# Plans, and the reconciling of accounts, against real slurmctld and slurmdbd.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$clusters/accounts.yaml" cluster.yaml
}
teardown() { down; }

deploy() { clusterwright deploy cluster.yaml --lab "$lab" "$@" 3>&- </dev/null; }
status() { clusterwright status cluster.yaml --lab "$lab"; }
changes() { deploy --plan --json "$@" 2>/dev/null | jq -r '.changes[] | "\(.needs): \(.change)"'; }
shown() { as root sacctmgr --noheader --parsable2 show "$@"; }
submit() { as "$1" sbatch --parsable --output=/dev/null "${@:2}" --wrap 'sleep 600'; }

@test "a lab that has just started differs in nothing from its file" {
  for file in "$clusters"/{accounts,budgets,awkward-text}.yaml "$examples"/{ncshare,ganesha}.yaml; do
    cp "$file" cluster.yaml
    up --max-nodes 2 cluster.yaml
    run -0 clusterwright status cluster.yaml --lab "$lab" --json
    [[ $(jq -c '[.well, .accounts]' <<<"$output") == '[true,[]]' ]]
    down
  done
}

@test "every kind of record is added, changed and removed, and the history stays" {
  up cluster.yaml
  job=$(as bob sbatch --parsable --wait --output=/dev/null --wrap true)
  {
    sed '/^qos:/,$d' "$clusters/accounts.yaml"
    cat <<'YAML'
qos:
  short: {max_time: 30min, limits: {per_user: {cpus: 2}}, preempted_by: [long]}
  long: {description: 'Days; $(not) a `command`', usage_factor: 2}
accounts:
  science: {qos: [normal, long], coordinators: cy}
  physics: {parent: new, limits: {total: {gpus: 2}}}
  new: {parent: science, share: parent}
users:
  ada: science
  cy: [science, physics]
YAML
  } >cluster.yaml
  run -2 deploy --only accounts
  [[ $output == *"remove user bob; the history stays"*"--yes goes ahead"* ]]
  [[ -n $(shown user bob) ]]

  deploy --only accounts --yes
  [[ -z $(changes --only accounts) && -z $(shown user bob,eve) && -z $(shown qos spare) ]]
  [[ $(shown qos short format=preempt,priority,maxwall,maxtrespu) == "|0|00:30:00|cpu=2" ]]
  [[ $(shown association account=physics user= format=parentname,grptres) == "new|gres/gpu=2" ]]
  [[ $(shown user ada format=defaultaccount,adminlevel) == "science|None" ]]
  [[ $(as root sacct --noheader --parsable2 --allocations --jobs "$job" --format user,account) == "bob|physics" ]]

  sed -i 's/qos: \[normal, long\], //; s/, preempted_by: \[long\]//' cluster.yaml
  deploy --only accounts
  [[ $(shown association account=science user= format=qos) == normal ]]

  cp "$clusters/accounts.yaml" cluster.yaml
  deploy --only accounts --yes
  status
}

@test "the plan names the waiting job that a new limit would strand, and changes nothing" {
  up cluster.yaml
  running=$(submit bob --nodes=2 --exclusive --time=1-12)
  eventually has_field "$running" JobState RUNNING
  long=$(submit bob --time=1-12)
  submit bob --time=10
  sed -i 's/max_time: 2d/max_time: 1d/; s/n\[1-2\]/n[1-3]/' cluster.yaml
  run -0 changes
  [[ $output == *"restart: add node n3"* ]]
  [[ $output == *"reconfigure: partition batch: change MaxTime from 2-00:00:00 to 1-00:00:00"* ]]
  [[ $(deploy --plan --json | jq -r '.jobs[].id') == "$long" ]]
  [[ $(as root sinfo --noheader --partition batch --format %l) == 2-00:00:00 ]]

  # Slurm agrees: under that limit the long job alone is stuck.
  as root scontrol update PartitionName=batch MaxTime=1-0
  as root scancel "$running"
  eventually has_field "$((long + 1))" JobState RUNNING
  eventually has_field "$long" Reason PartitionTimeLimit
}

@test "the plan names the waiting job that a cap on memory would strand" {
  up cluster.yaml
  running=$(submit bob --nodes=2 --exclusive)
  eventually has_field "$running" JobState RUNNING
  large=$(submit bob --nodes=2 --mem=5G)
  small=$(submit bob --nodes=1 --ntasks=3 --mem-per-cpu=1G)
  sed -i 's/max_time: 2d/max_time: 2d, max_memory_per_node: 4 GiB/' cluster.yaml
  [[ $(deploy --plan --json | jq -r '.jobs[].id') == "$large" ]]

  as root scontrol update PartitionName=batch MaxMemPerNode=4096
  as root scancel "$running"
  eventually has_field "$small" JobState RUNNING
  eventually has_field "$large" Reason MaxMemPerLimit
}

@test "a user who leaves keeps a running job, can submit no other, and goes when it ends" {
  up cluster.yaml
  job=$(submit bob)
  eventually has_field "$job" JobState RUNNING
  sed -i '/^  bob:/d' cluster.yaml
  run -1 deploy --yes
  [[ $output == *"remove user bob, once job $job ends"* ]]
  has_field "$job" JobState RUNNING
  run ! submit bob
  as root scancel "$job"
  eventually deploy --yes
  [[ -z $(shown user bob) ]]
}

@test "status shows changes made by hand; deploy mends ours, and removes others' only when told" {
  up cluster.yaml
  as root sacctmgr -i modify qos short set MaxWall=5 MaxJobsPerUser=3
  as root sacctmgr -i add user guest Account=arts
  as root scontrol update NodeName=n2 State=DRAIN Reason="bad DIMM"
  as root scontrol update PartitionName=gpu State=DOWN
  run -1 status
  [[ $output == *"g1,n1  "*"idle"*"n2  "*"out of service: bad DIMM"* ]]
  [[ $output == *"QOS short: change MaxWall from 00:05:00 to 01:00:00"* && $output == *"the database has user guest"* ]]
  [[ $output == *"partition gpu runs with State=DOWN, not UP"* ]]

  run -2 deploy
  deploy --yes
  [[ $(shown qos short format=maxwall,maxjobspu) == "01:00:00|3" && -n $(shown user guest) ]]
  deploy --prune --yes
  [[ $(shown qos short format=maxwall,maxjobspu) == "01:00:00|" && -z $(shown user guest) ]]
  as root scontrol update NodeName=n2 State=RESUME
  as root scontrol update PartitionName=gpu State=UP
  eventually status
}

@test "a restore brings back the release before, and two deploys do not mix" {
  up cluster.yaml
  run -2 deploy --restore
  deploy
  sed -i 's/max_time: 1h/max_time: 5min/' cluster.yaml
  deploy
  run ! submit bob --qos=short --time=30
  deploy --restore
  submit bob --qos=short --time=30
  run -2 deploy --restore # And not forward again.

  as root flock /lab/deploy/lock sh -c 'echo someone >/lab/deploy/lock; sleep 30' 3>&- &>/dev/null &
  eventually as root grep -q someone /lab/deploy/lock
  run -2 deploy
  [[ $output == *"another deploy is running: someone"* ]]
}
