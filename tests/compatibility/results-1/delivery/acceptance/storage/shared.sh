#!/bin/bash
skip() { echo "$*"; exit 77; }
unless_absent() { local status=$?; ((status == 77)) || exit "$status"; }
top=$PWD
directory=
for parent in "$top/$USER" "$HOME" "$top"; do
  [[ $parent/ == "$top"/* ]] && directory=$(mktemp -d "$parent/clusterwright.XXXXXX" 2>/dev/null) && break
done
[[ $directory ]] || skip "$USER cannot write in $top; name a place under 'acceptance.directories'"
trap 'rm -rf "$directory"' EXIT
(
command -v fio >/dev/null || exit 77
cd "$directory" && fio --output-format=json --bs=1M --size=8M '--filename_format=fio.$jobnum' --name=write --rw=write --end_fsync=1 --name=read --stonewall --rw=read
); unless_absent
skip 'the node has no fio'
