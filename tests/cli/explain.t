  $ cp "$TESTDIR"/../../examples/{ncshare,cui}.yaml .

NCShare's own example runs, and draws no warning.

  $ cat > mpi.sh <<'END'
  > #!/bin/bash
  > #SBATCH -J jobname
  > #SBATCH -p common
  > #SBATCH -N 2
  > #SBATCH --ntasks-per-node=64
  > #SBATCH --mem=500G
  > #SBATCH -t 00:05:00
  > #SBATCH --hint=nomultithread
  > mpirun -n $SLURM_NTASKS ./solver
  > END
  $ clusterwright explain ncshare.yaml mpi.sh
  mpi.sh:8:9: note: it gets 256 CPUs and not 128, because it has whole cores to itself, and each counts as 2 CPUs [job-adjusted]
      8 | #SBATCH --hint=nomultithread
        |         ^~~~~~~~~~~~~~~~~~~~
        fix: nothing, if one task or thread for each core is what you want
  accepted: 2 nodes, 256 CPUs and 1,000 GiB in partition common, for up to 5m
    nodes      compute-[05-06], if the cluster is idle
    billing    256 for each hour
    no effect  --job-name

A refusal names the cause, and the largest request that fits.

  $ clusterwright explain cui.yaml -- -A cui --mem=495G
  <arguments>:1:8: error: Slurm refuses the job [job-rejected]
      1 | -A cui --mem=495G
        |        ^~~~~~~~~~
        fix: use --mem=480G (491520 MB), or use --partition=a100_normal_q (but those nodes are meant for GPU jobs)
  rejected: it fits no node of partition 'normal_q': a node gives 64 CPUs, and the job needs 66 on one, because a CPU brings at most 7,680 MiB
    Slurm says Requested node configuration is not available
    instead    use --mem=480G (491520 MB): 1 node, 64 CPUs and 480 GiB in partition normal_q, for up to 1h
    instead    use --partition=a100_normal_q (but those nodes are meant for GPU jobs): 1 node, 16 CPUs and 495 GiB in partition a100_normal_q, for up to 1h
  [1]

The script may follow sbatch's own options, which override it.

  $ clusterwright explain ncshare.yaml --json -- sbatch -N1 mpi.sh | jq -c 'del(.diagnostics)'
  {"outcome":"accepted","partition":"common","nodes":1,"cpus":128,"mem_mb":512000,"gpus":0,"time_limit_min":5,"billing":128,"hosts":"compute-05","account":"research","qos":"normal","reason":null,"suggestions":[],"options_without_effect":["--job-name"],"cluster_errors":0}

A job that waits for ever has its partition and time limit, and no figures.

  $ clusterwright explain ncshare.yaml --json -- -p common-lm --exclusive | jq -c '[.outcome, .partition, .cpus, .time_limit_min, .reason]'
  ["pends-forever","common-lm",null,2880,"partition 'common-lm' allows 0 GPUs for a job, and the job needs 8 GPUs"]

The release changes the answer where it changes Slurm's.

  $ for release in 23.11 25.11; do
  >   clusterwright explain ncshare.yaml --slurm-version $release --json -- -p gpu -c4 --mem=41G | jq .cpus
  > done
  4
  6

DOS line ends are refused, as sbatch refuses them.

  $ sed 's/$/\r/' mpi.sh | clusterwright explain ncshare.yaml --json - | jq -c '[.outcome, .diagnostics[].code]'
  ["rejected","refused-script"]

An error in the cluster file that leaves an answer is only warned of.

  $ echo 'colour: blue' >> cui.yaml
  $ clusterwright explain cui.yaml --json -- -n2 | jq -c '[.outcome, .cluster_errors]'
  warning: cui.yaml has 1 error, which can make this answer wrong; see 'clusterwright check'
  ["accepted",1]

Without a job or a cluster there is no answer.

  $ clusterwright explain ncshare.yaml
  error: give a job script, or -- and then the arguments of sbatch
  [2]
  $ clusterwright explain ncshare.yaml missing.sh
  error: cannot read missing.sh: No such file or directory
  [2]
  $ head -c 5000000 /dev/zero | clusterwright explain ncshare.yaml -
  error: standard input is larger than the 4 MiB that Slurm takes
  [2]
  $ clusterwright explain mpi.sh --json -- -n1
  {
    "error": "mpi.sh describes no nodes that a job could run on; see 'clusterwright check'"
  }
  error: mpi.sh describes no nodes that a job could run on; see 'clusterwright check'
  [2]

It follows a script's modules.

  $ printf '#!/bin/bash\nmodule load gromacs\nmodule load mpich\nsrun --mpi=pmix ./solver\n' > job.sh
  $ clusterwright explain "$TESTDIR/../clusters/software.yaml" job.sh --json | jq -r '.diagnostics[] | "\(.line) \(.code): \(.message); \(.fix)"'
  2 module-hidden: gromacs/2022.5 loads only after gcc/12.2.0 and openmpi/4.1.4, and the script has no compiler here; use: module load gcc/12.2.0 openmpi/4.1.4 gromacs/2022.5
  3 module-deactivated: this takes gromacs/2022.5 away, which is not built for gcc/12.2.0 and mpich/4.0.2; load one toolchain at a time; before the program that needs it, use: module load gcc/12.2.0 openmpi/4.1.4 gromacs/2022.5
  4 module-mismatch: mpich/4.0.2 does not speak PMIx, so each rank would run alone; remove the option; the module chooses PMI-2
  1 job-adjusted: it asks for no memory, and gets the default of 3,840 MiB for each CPU; set --mem or --mem-per-cpu to choose
  1 job-adjusted: it states no time limit, and gets 1h; set --time; a shorter job starts sooner
