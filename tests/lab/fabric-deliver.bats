#!/usr/bin/env bats
# deliver brings a site's fabric up under real OpenSM, and each of those checks can fail.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Slurm's part is tested elsewhere, so here its lab is given a Slurm that it refuses.
setup() {
  home=$(mktemp -d /tmp/fabric-deliver.XXXX)
  cd "$home" || return
  cp "$(dirname "$(command -v clusterwright)")"/{clusterwright,libclusterwright.so} .
  printf '#!/bin/sh\necho slurm 1.0\n' >slurmctld
  chmod a+rwx . slurmctld
  PATH=$home:$PATH
}
teardown() { rm -rf "$home"; }

# site KEYS: a cluster on a KNS with those further keys.
site() {
  cat >site.yaml <<YAML
format: 1
name: site
networks:
  lan: {subnet: 10.0.0.0/24}
  ib: {type: infiniband, subnet: 10.1.0.0/24, fabric: {topology: kns, k: 6, n: 2, subnet_managers: n01, $1}}
roles: {controller: {hosts: head, links: {ib: none}}}
nodes: {cpu: {hosts: "n[01-36]", cpu: 2 x EPYC 7543, memory: 500 GiB}}
partitions: {all: {nodes: cpu, max_time: 1d, default: true}}
YAML
}

# delivers STATUS COMMAND...: and leaves the fabric's lab checks in $checks, a line for each.
delivers() {
  run "-$1" --separate-stderr "${@:2}" clusterwright deliver site.yaml -o out --json
  checks=$(jq -r '.checks[] | select(.kind == "fabric" and .origin == "lab") | "\(.status): \(.detail)"' <<<"$output")
  echo "$checks"
}

all_pass="pass: SUBNET UP in ibsim, routed by clusterwright
pass: 84 ports reach each other, and hosts meet no credit loop; load 30 on 1 lane
pass: all 4,032 entries agree"

@test "a KNS passes, with lanes to spare too, and what was read back is kept" {
  site "lanes: 4"
  delivers 0
  [[ $checks == "$all_pass" ]]
  clusterwright fabric verify out/lab/fabric-ib/{ibnetdiscover,dump_fts}.txt
  local rendered=(out/config/hosts/n01/etc/*/opensm.conf)
  cmp -n "$(wc -c <"${rendered[0]}")" "${rendered[0]}" out/lab/fabric-ib/opensm.conf
}

@test "it needs no root" {
  local ordinary=()
  ((EUID != 0)) || ordinary=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  site "lanes: 1"
  delivers 0 "${ordinary[@]}"
  [[ $checks == "$all_pass" ]]
}

@test "the site's own paths and adapter are not used" {
  site "settings: {log_file: $home/log, dump_files_dir: $home/dumps, guid: '0x1234', daemon: 'TRUE'}"
  mkdir dumps
  delivers 0
  [[ $checks == "$all_pass" && ! -e log && -z $(ls dumps) ]]
}

@test "a fabric that no engine takes does not come up" {
  site "settings: {event_plugin_name: absent, routing_engine: 'clusterwright,no_fallback'}"
  delivers 1
  [[ $checks == "fail: no routing engine took the fabric"$'\n'not-run* ]]
  grep -q 'cannot load plugin' out/lab/fabric-ib/opensm.log
}

@test "a plugin that does not load leaves other routes, here with a credit loop" {
  site "settings: {event_plugin_name: absent, routing_engine: clusterwright}"
  delivers 1
  [[ $checks == "pass: SUBNET UP in ibsim, routed by minhop
fail: a credit loop of "*"
fail: minhop routed in its place" ]]
}

@test "without the plugin or a program nothing runs, and the package is named" {
  site "lanes: 1"
  # shellcheck disable=SC2016  # The inner shell expands these.
  delivers 0 unshare --mount sh -c 'mount --bind /dev/null "$(command -v ibsim)" && exec "$@"' sh
  [[ $(uniq -c <<<"$checks") == *"3 not-run: this machine lacks ibsim (package ibsim-utils)" ]]
  rm libclusterwright.so
  delivers 0
  [[ $(uniq -c <<<"$checks") == *"3 not-run: libclusterwright.so did not come with this program;"*libopensm-dev* ]]
}
