#!/usr/bin/env bats
# Our readers, our table file and our verifier, against OpenSM, its diagnostics and ibdmchk.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
# shellcheck source=tests/lab/ibsim.bash
source "$BATS_TEST_DIRNAME/ibsim.bash"

setup() { cd "$BATS_TEST_TMPDIR" || return; }
teardown() { ibsim_stop; }

# simulate DESIGN [OPTION...]: from a file without GUIDs, which ibsim and we must count out alike.
simulate() {
  clusterwright fabric build "$@" -o design >/dev/null
  grep -v guid= design/fabric.net >fabric.net
  ibsim_stop
  ibsim_start fabric.net
}

load_tables() { opensm_start "routing_engine file,no_fallback" "lfts_file $PWD/ours.lfts" "$@"; }

# entries: turns tables into sorted lines of switch, destination and port.
entries() {
  awk 'match($0, /guid 0x[0-9a-f]+/) {
    guid = substr($0, RSTART + 5, RLENGTH - 5)
    if (/^Unicast/) chip = guid; else print chip, guid, $2
  }' | sort
}

switches_entries() {
  local lid
  for lid in $(in_fabric ibnetdiscover -p 2>/dev/null | awk '/^SW/ && !seen[$2]++ { print $2 }'); do
    in_fabric ibroute "$lid" 2>/dev/null
  done | entries
}

# our_verdict [OPTION...]: in the words of ibdmchk_verdict, on the same files.
our_verdict() {
  { clusterwright fabric verify "$opensm_dir"/opensm{-subnet.lst,.fdbs} --json "$@" 2>/dev/null || true; } |
    jq -r 'if (if .coverage == "hosts" then .unreachable else .unreachable_lids end) > 0 then "missing paths"
      elif .credit_loop then "loop" elif .sound then "clean" else . end'
}

# agrees DESIGN [OPTION...]: on each engine's tables. The verdicts are added to the file "verdicts".
agrees() {
  local engine ours theirs
  simulate "$@"
  for engine in minhop dor ftree nue dfsssp; do
    opensm_start "routing_engine $engine"
    ours="$(our_verdict), $(our_verdict --all-lids)"
    theirs="$(ibdmchk_verdict), $(ibdmchk_verdict -a)"
    echo "$* $engine: we say $ours; ibdmchk says $theirs"
    [[ $ours == "$theirs" ]]
    echo "$theirs" >>verdicts
  done
}

@test "every format of capture gives the fabric that ibsim was given" {
  simulate kns:3x2,hosts=2 --shuffle --cut 1
  opensm_start
  clusterwright fabric route fabric.net --lft expected.lfts
  clusterwright fabric route "$opensm_dir/opensm-subnet.lst" --lft found.lfts
  cmp expected.lfts found.lfts
  for capture in ibnetdiscover "ibnetdiscover -p" "ibnetdiscover -g -f -s" iblinkinfo "iblinkinfo -l" "iblinkinfo -p"; do
    # shellcheck disable=SC2086  # A command and its options.
    in_fabric $capture 2>&1 | clusterwright fabric route - --lft found.lfts
    cmp expected.lfts found.lfts
  done
}

@test "a capture from before any subnet manager gives the same fabric" {
  simulate fat-tree:12,radix=6 --shuffle
  clusterwright fabric route fabric.net --lft expected.lfts
  for capture in ibnetdiscover "ibnetdiscover -p" iblinkinfo "iblinkinfo -l"; do
    # shellcheck disable=SC2086  # A command and its options.
    in_fabric $capture | clusterwright fabric route - --lft found.lfts
    cmp expected.lfts found.lfts
  done
}

@test "OpenSM loads our table file, and the switches hold just its entries" {
  simulate kns:4x2,hosts=2 --shuffle --cut 2
  clusterwright fabric route fabric.net --lft ours.lfts
  load_tables
  entries <ours.lfts >expected
  [[ $(wc -l <expected) == $((24 * (32 + 24))) ]]
  switches_entries | diff expected -
  [[ $(ibdmchk_verdict) == clean ]]

  in_fabric ibnetdiscover >live.topo
  in_fabric dump_fts >live.fts
  clusterwright fabric verify fabric.net ours.lfts --json >expected.json
  for tables in live.fts "$opensm_dir"/opensm{-lfts.dump,.fdbs}; do
    clusterwright fabric verify live.topo "$tables" --json | diff expected.json -
  done
}

@test "with an LMC every LID is routed, and a host that is down spoils no other" {
  simulate fat-tree:12,radix=6
  opensm_start "lmc 2"
  in_fabric ibnetdiscover | clusterwright fabric route - --lft ours.lfts
  read -r guid name < <(in_fabric ibnetdiscover -p | awk -F "[ ']+" '/^CA/ { print $4, $(NF - 3); exit }')
  ibsim_change "Unlink \"$name\"[1]"
  load_tables "lmc 2"
  entries <ours.lfts | grep -v "$guid" >expected
  [[ $(grep -c . expected) == $((7 * (11 * 4 + 7))) ]]
  switches_entries | diff expected -
}

@test "verify agrees with ibdmchk on OpenSM's routings of a KNS" {
  agrees kns:4x2
  agrees kns:4x2 --shuffle
  agrees kns:4x2 --cut 2
  grep -q '^clean, loop' verdicts
  grep -q '^loop' verdicts
  grep -q '^missing paths' verdicts
}

@test "verify agrees with ibdmchk on OpenSM's routings of a fat-tree" {
  agrees fat-tree:16,radix=4
  agrees fat-tree:16,radix=4 --shuffle
  agrees fat-tree:16,radix=4 --cut 3
  grep -q '^clean' verdicts
  grep -q loop verdicts
}

@test "tables for several lanes loop without their path SLs, and not with them" {
  simulate kns:6x2 --shuffle --cut 5
  opensm_start
  in_fabric ibnetdiscover | clusterwright fabric route - --vls 4 --lft ours.lfts
  load_tables
  # OpenSM has no cache of LIDs here, but it hands them out in the same order.
  [[ $(ibdmchk_verdict) == loop && $(our_verdict) == loop ]]
  [[ $(ibdmchk_verdict -c "$PWD/ours.lfts.sl") == clean && $(our_verdict --sl ours.lfts.sl) == clean ]]
}
