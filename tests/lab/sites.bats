#!/usr/bin/env bats
# What the sites' own pages say, on their labs.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

teardown() { down; }

@test "NCShare: memory raises the CPU count, and the page's commands and MPI request work" {
  up "$examples/ncshare.yaml"
  run -0 as gpu-researcher srun -p gpu --cpus-per-task=4 --mem=200G printenv SLURM_CPUS_ON_NODE
  [[ ${lines[0]} == 20 ]]
  run -0 as researcher sinfo -h -p gpu -N -o '%N %c %m %G'
  [[ ${#lines[@]} == 4 && ${lines[0]} == 'compute-gpu-01 192 2062336 gpu:h200:8' ]]
  run -0 --separate-stderr as researcher srun -p common,common-lm hostname
  [[ $output == compute-* ]]
  run -1 as gpu-researcher sbatch -p gpu -N2 --gres=gpu:h200:5 --wrap true
  [[ $output == *QOSMaxGRESPerJob* ]]

  job=$(as researcher sbatch --parsable -J jobname -p common -N 2 --ntasks-per-node=64 --mem=500G -t 00:05:00 \
    --hint=nomultithread --wrap 'sleep 600')
  eventually has_field "$job" JobState RUNNING
  has_field "$job" NumCPUs 256
}

@test "NCShare: common-lm gets no GPU, and gives way to a GPU job" {
  up "$examples/ncshare.yaml"
  for request in --gres=gpu:1 --gres=gpu:h200:1 --gpus=1 "--gpus-per-task=1 -n1"; do
    # shellcheck disable=SC2086  # A request may be two words.
    run -1 as gpu-researcher sbatch -p common-lm $request --wrap true
    [[ $output == *QOSMaxGRESPerJob* ]]
  done

  victim=$(as researcher sbatch --parsable -p common-lm -N4 -c192 --wrap 'sleep 600')
  eventually has_field "$victim" JobState RUNNING
  run -0 --separate-stderr as gpu-researcher srun -p gpu --gres=gpu:h200:2 printenv CUDA_VISIBLE_DEVICES
  [[ $output == 0,1 ]]
  has_field "$victim" Restarts 1
}

@test "NCShare: only the OSG account can use osg" {
  up "$examples/ncshare.yaml"
  as osg-pilot srun -p osg true
  run -1 as researcher srun -p osg true
  run -1 as researcher srun -p osg --account osg true
}

@test "Ganesha: the page's three srun lines start" {
  up "$examples/ganesha.yaml"
  interactive() {
    # shellcheck disable=SC2016  # The job's shell expands it.
    echo 'echo "on $(hostname) with ${CUDA_VISIBLE_DEVICES:-none}"; exit' |
      script --quiet --return --command "clusterwright lab exec --name $lab --user researcher -- $1" /dev/null
  }
  [[ $(interactive 'srun --pty -t 1:00:00 /bin/bash') == *"on cpu01 with none"* ]]
  [[ $(interactive 'srun -p gpu --gres=gpu:L40S:1 --mem=8G --pty /bin/bash') == *"on gpu"??" with "[01]* ]]
  [[ $(interactive 'srun -n 1 --time=01:00:00 -p gpu --gres=gpu:L40S:1 --mem=10G --pty /bin/bash') == *"on gpu"??" with "[01]* ]]
}

@test "CUI: a job gets the published defaults, and the advertised memory is out of reach" {
  up "$examples/cui.yaml"
  for partition in normal_q:7680 a100_normal_q:31872; do
    # shellcheck disable=SC2016  # The job's shell expands it.
    run -0 as researcher srun --account=cui -p "${partition%:*}" sh -c 'squeue --noconvert -hj $SLURM_JOB_ID -o "%m %l"'
    [[ $output == "${partition#*:}M 1:00:00" ]]
  done
  as researcher sbatch --hold --mem=480G --wrap true
  run -1 as researcher sbatch --mem=495G --wrap true
  as researcher sbatch --hold -p a100_normal_q --mem=1992G --wrap true
  run -1 as researcher sbatch -p a100_normal_q --mem=2007G --wrap true
}

@test "PKU: 16-core jobs run beside a 512-core one" {
  up "$examples/pku.yaml"
  large=$(as cfd-user sbatch --parsable -n 512 --wrap 'sleep 600')
  eventually has_field "$large" JobState RUNNING
  small=$(as biology-user sbatch --parsable -n 16 --array 1-16 --wrap 'sleep 600')
  eventually has_field "${small}_16" JobState RUNNING
  [[ $(as root squeue --noheader --states RUNNING | wc -l) == 17 ]]
}
