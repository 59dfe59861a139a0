#!/usr/bin/env bats
# What is made of a fabric's design, given to ibsim, OpenSM and slurmctld.
# shellcheck disable=SC2119  # ibdmchk_verdict needs no options here.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
# shellcheck source=tests/lab/ibsim.bash
source "$BATS_TEST_DIRNAME/ibsim.bash"

setup() { cd "$BATS_TEST_TMPDIR" || return; }

teardown() {
  ibsim_stop
  down 2>/dev/null || true
}

plugins=$(dirname "$(command -v clusterwright)")

# simulate FILE: starts ibsim on that cluster's fabric, and renders its files.
simulate() {
  clusterwright fabric build "$1" -o built >/dev/null
  clusterwright render "$1" -o config >/dev/null
  ibsim_start built/fabric.net
}

# manage HOST: starts OpenSM on what was rendered for that host.
manage() {
  opensm_start "$(cat "$BATS_TEST_TMPDIR/config/hosts/$1"/etc/*/opensm.conf)"
  # The one complaint allowed is of the timeout that opensm_start sets.
  run ! grep -iP 'unrecognized|warning|invalid(?!.*transaction_timeout)' "$opensm_dir/opensm.out"
}

routed_by() { grep -q "$1 tables configured on all switches" "$opensm_dir/opensm.log"; }

kinds_of_difference() {
  in_fabric "${@:2}" >found.txt
  clusterwright fabric diff "$1" found.txt --json | jq -r '[.differences[].kind] | join(" ")'
}

@test "a KNS is as designed in ibsim, and its opensm.conf loads our engine" {
  simulate "$examples/cellia.yaml"
  LD_LIBRARY_PATH=$plugins manage node01
  routed_by clusterwright
  [[ $(ibdmchk_verdict) == clean ]]
  [[ $(in_fabric sminfo) == *"priority 15 state 3 SMINFO_MASTER"* ]]
  [[ $(kinds_of_difference "$examples/cellia.yaml" ibnetdiscover) == "" ]]
  grep -q 'switchguid=0x20002f' found.txt
  [[ $(kinds_of_difference "$examples/cellia.yaml" iblinkinfo) == "" ]]

  ibsim_change 'Unlink "router-2-3"[2]'
  in_fabric ibnetdiscover -p >found.txt
  run -1 clusterwright fabric diff "$examples/cellia.yaml" found.txt
  [[ ${lines[0]} == "missing-cable: router-2-3 port 2 to xbar-2-x port 4 has no link" ]]
  [[ ${lines[2]} == "1 difference; 107 of 108 cables in place" ]]
}

@test "without the plugin a KNS falls to nue, and has no loop" {
  simulate "$examples/cellia.yaml"
  manage node02
  routed_by nue
  [[ $(ibdmchk_verdict) == clean ]]
  [[ $(in_fabric sminfo) == *"priority 14 "* ]]
}

@test "without the plugin a fat-tree falls to ftree, and once broken to nue" {
  simulate "$examples/ganesha.yaml"
  manage head1
  routed_by ftree
  [[ $(ibdmchk_verdict) == clean ]]
  [[ $(kinds_of_difference "$examples/ganesha.yaml" ibnetdiscover) == "" ]]
  ibsim_change 'Unlink "leaf1"[21]'
  routed_by nue
  [[ $(ibdmchk_verdict) == clean ]]
}

@test "with lanes, switches map each level to its own lane and serve them all" {
  sed 's/^      radix: 8/&\n      lanes: 4\n      settings: {sweep_interval: 7}/' "$examples/cellia.yaml" >lanes.yaml
  simulate lanes.yaml
  LD_LIBRARY_PATH=$plugins manage node01
  routed_by clusterwright
  grep -q 'sweep_interval = 7' "$opensm_dir/opensm.out"
  run ! grep 'keeping to' "$opensm_dir/opensm.log"
  [[ $(in_fabric smpquery sl2vl "$(lid_of xbar-0-x)" 1) == *"| 0| 1| 2| 3| 0| 0| 0| 0| 0|"* ]]
  [[ $(in_fabric smpquery vlarb "$(lid_of xbar-0-x)" 1 | tr -d ' ') == *"WEIGHT:|0x40|0x40|0x40|0x40|0x0|"* ]]
}

@test "swapped, slow and narrow cables are found among switches with their maker's name" {
  clusterwright fabric build "$examples/ganesha.yaml" -o built
  sed -E '/"weka1 HCA-1"/,+1 { /weka1|leaf4"\[6\]/ s/2xHDR/1xHDR/ }' built/fabric.net |
    sed -E '/"gh01 HCA-1"/,+1 { /gh01|leaf4"\[3\]/ s/2xHDR/2xEDR/ }' |
    sed -E 's/"cpu01 HCA-1"/"x"/g; s/"gpu01 HCA-1"/"cpu01 mlx5_0"/g; s/"x"/"gpu01 mlx5_0"/g' |
    sed -E 's/^Switch.*/&\t# "Quantum Mellanox Technologies"/' >real.net
  ibsim_start real.net
  opensm_start
  [[ $(kinds_of_difference "$examples/ganesha.yaml" ibnetdiscover) == "swapped narrow slow" ]]
  run ! grep leaf1 found.txt
  run -1 clusterwright fabric diff "$examples/ganesha.yaml" found.txt
  [[ ${lines[0]} == "swapped: leaf2 port 3 has the cable from cpu01 HCA-1, and leaf1 port 1 that from gpu01 HCA-1" ]]
}

# switches: what slurmctld made of topology.conf.
switches() { as root scontrol show topology | sed -E 's/SwitchName=| LinkSpeed=1| Switches=.*//g'; }

@test "Slurm keeps a job within a line of a KNS" {
  sed 's/k: 6/k: 3/; s/node\[01-36\]/node[01-09]/' "$examples/cellia.yaml" >kns.yaml
  up kns.yaml
  [[ $(switches) == "xbar-0-x Level=0 Nodes=node[01-03]
xbar-1-x Level=0 Nodes=node[04-06]
xbar-2-x Level=0 Nodes=node[07-09]
grid-x-x Level=1 Nodes=node[01-09]" ]]
  job=$(as root sbatch --parsable -N3 -x node01,node09,node02 -o /dev/null --wrap 'sleep 60')
  eventually has_field "$job" NodeList 'node[04-06]'
}

@test "Slurm has a fat-tree's pods, and joins the nodes that are off the fabric" {
  cat >tree.yaml <<'END'
format: 1
name: tree
networks: {ib: {type: infiniband, fabric: {topology: fat-tree, radix: 4, levels: 3}}}
roles: {controller: ctl}
nodes:
  fast: {hosts: "f[1-6]", cpu: {sockets: 1, cores: 2}, memory: 7 GiB}
  slow: {hosts: s1, cpu: {sockets: 1, cores: 2}, memory: 7 GiB, links: {ib: none}}
partitions: {all: {nodes: all, max_time: 1h}}
END
  up tree.yaml
  [[ $(switches) == "pod1-leaf1 Level=0 Nodes=f[1-2]
pod1-leaf2 Level=0 Nodes=f[3-4]
pod2-leaf1 Level=0 Nodes=f[5-6]
pod1 Level=1 Nodes=f[1-4]
pod2 Level=1 Nodes=f[5-6]
cores Level=2 Nodes=f[1-6]
off-fabric Level=0 Nodes=s1
cluster Level=3 Nodes=f[1-6],s1" ]]
  [[ $(as root srun -N7 hostname | wc -l) == 7 ]]
  [[ $(clusterwright explain tree.yaml --json -- -N7 --wrap true | jq -r .outcome) == accepted ]]
}
