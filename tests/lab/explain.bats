#!/usr/bin/env bats
# `explain` against real sbatch, srun and salloc.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

differential=$BATS_TEST_DIRNAME/../differential

teardown() { down || true; }

@test "random requests on random clusters get the predicted answers" {
  "$differential/compare.py" --seed 1 --clusters 8 --requests 25 3>&-
}

@test "so do unusual spellings, shapes, limits and partitions" {
  "$differential/compare.py" --listed "$differential"/unusual.{yaml,txt} --labs 6 --least 100 3>&-
}

@test "so do budgets, with and without safe, and typed GPUs" {
  "$differential/compare.py" --listed "$differential"/budgets.{yaml,txt} --labs 6 --least 100 3>&-
  sed 's/,safe"/"/' "$differential/budgets.yaml" >"$BATS_TEST_TMPDIR/unsafe.yaml"
  run ! cmp -s "$differential/budgets.yaml" "$BATS_TEST_TMPDIR/unsafe.yaml"
  "$differential/compare.py" --listed "$BATS_TEST_TMPDIR/unsafe.yaml" "$differential/budgets.txt" \
    --labs 6 --least 100 3>&-
}

@test "sbatch refuses exactly the scripts that explain says it will" {
  up "$examples/cui.yaml"
  local scripts=(
    '#!/bin/sh\n#SBATCH -n2\n'
    '#!/bin/sh\r\n#SBATCH -n2\r\n'
    '#!/bin/sh\n#SBATCH -n2\ntrue\r\n'
    '#!/bin/sh\r#SBATCH -n99999\r'
    '\xef\xbb\xbf#!/bin/sh\n'
    '\n#!/bin/sh\n'
    '#!/bin/sh\n\0\n'
    '#!/bin/sh\n#SBATCH --mem = 4G\n'
    '#!/bin/sh\n#SBATCH --mem\n#SBATCH 4G\n'
    '#!/bin/sh\n#SBATCH -n 2 tasks\n'
    '#!/bin/sh\n#SBATCH -n 2 # tasks\n'
    '#!/bin/sh\n#SBATCH -J "open\n'
    '#!/bin/sh\n#SBATCH -J "" -n99999\n'
    '#!/bin/sh\n#SBATCH \xe2\x80\x93n2\n'
    '#!/bin/sh\n#SBATCH\xc2\xa0-n2\n'
    '#!/bin/sh\n#SBATCH\t-n99999\n'
    '#!/bin/sh\n#SBATCH: -n2\n'
    '#!/bin/sh\n #SBATCH -n99999\n'
    '#!/bin/sh\n#sbatch -n99999\n'
    '#!/bin/sh\nset -e\n#SBATCH -n99999\n'
    '#!/bin/sh\n\n  # remark\n#SBATCH -n99999'
    '#!/bin/sh\n#SBATCH --mem=1G\n#SBATCH --mem-per-cpu=1G\n'
  )
  local version script refusals=0
  version=$(as root sbatch --version | grep -oP '[\d.]+$')
  for script in "${scripts[@]}"; do
    printf '%b' "$script" >"$BATS_TEST_TMPDIR/job.sh"
    run as lab-member sbatch -A cui -o /dev/null <"$BATS_TEST_TMPDIR/job.sh"
    local real=$((status != 0))
    run clusterwright explain "$examples/cui.yaml" --slurm-version "$version" "$BATS_TEST_TMPDIR/job.sh"
    [[ $status == "$real" ]] || { echo "sbatch gave $real for $script" && false; }
    refusals=$((refusals + real))
  done
  ((refusals > 5 && refusals < ${#scripts[@]} - 5))
}

@test "srun and salloc get the predicted CPUs and memory" {
  up "$examples/ncshare.yaml"
  local version request command words
  version=$(as root sbatch --version | grep -oP '[\d.]+$')
  for request in "-p interactive -c3" "-p interactive-gpu --gres=gpu:h200:1 -c4 --mem=200G" "-N2 -n3 --hint=nomultithread"; do
    read -ra words <<<"$request"
    for command in srun salloc; do
      as gpu-researcher "$command" -Q -J "$command $request" "${words[@]}" true
      run as root squeue -h --states=all --name="$command $request" -o %i
      local id=$output
      run --separate-stderr clusterwright explain "$examples/ncshare.yaml" --json --slurm-version "$version" \
        --user gpu-researcher -- "$command" "${words[@]}" true
      [[ $(field "$id" NumCPUs) == "$(jq .cpus <<<"$output")" ]]
      [[ $(field "$id" '(Alloc)?TRES' | tail -1 | grep -oP 'mem=\K\w+' | numfmt --from=iec --to-unit=1048576) == "$(jq .mem_mb <<<"$output")" ]]
    done
  done
}
