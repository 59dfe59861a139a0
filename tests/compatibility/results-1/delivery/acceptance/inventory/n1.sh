#!/bin/bash
skip() { echo "$*"; exit 77; }
unless_absent() { local status=$?; ((status == 77)) || exit "$status"; }
program=/usr/local/bin/clusterwright
[[ -x $program ]] || program=/lab/bin/clusterwright
"$program" node health --survey
