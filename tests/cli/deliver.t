  $ cp "$TESTDIR/../../examples/cellia.yaml" .

Without a lab the rest is done, and what was not run is said:

  $ clusterwright deliver cellia.yaml -o out --no-lab 2> messages
  STATUS   ORIGIN  CHECK                                         EVIDENCE
  pass     model   the design has no errors                      no errors or warnings
  pass     model   the configuration is written                  11 files for Slurm 24.11
  pass     model   the guide is written                          11 pages, 7 job scripts and 14 commands
  not-run  lab     Slurm starts on the configuration
  not-run  lab     class compute registers as described
  not-run  lab     bench runs a job with its defaults
  not-run  lab     bench is the default
  not-run  lab     bench runs MPI across nodes
  not-run  lab     bench allows 1d
  not-run  lab     accounting records a job
  not-run  lab     the guide's serial.sh runs as stated
  not-run  lab     the guide's threads.sh runs as stated
  not-run  lab     the guide's array.sh runs as stated
  not-run  lab     the guide's mpi.sh runs as stated
  not-run  lab     the guide's mpi-nodes.sh runs as stated
  not-run  lab     the guide's hybrid.sh runs as stated
  not-run  lab     the guide's memory.sh runs as stated
  not-run  lab     the commands in interactive.md run as stated
  not-run  lab     the commands in monitoring.md run as stated
  not-run  lab     the commands in partitions.md run as stated
  not-run  lab     the commands in queue.md run as stated
  not-run  lab     the commands in support.md run as stated
  
  3 passed, 0 failed, 19 not run
  $ tail -1 messages
  NOT RUN (19 checks): --no-lab was given
  $ ls out
  checks.json
  config
  guide
  $ jq -c '[.format, .checks[3].status, .checks[3].origin]' out/checks.json
  [1,"not-run","lab"]

A machine whose Slurm cannot serve fails only under --require-lab:

  $ mkdir bin
  $ printf '#!/bin/sh\necho slurm 20.11.9\n' > bin/slurmctld && chmod +x bin/slurmctld
  $ PATH=$PWD/bin:$PATH clusterwright deliver cellia.yaml -o out 2>&1 > /dev/null | tail -1
  NOT RUN (19 checks): the installed Slurm is 20.11.9, and the lab needs 22.05 or later
  $ PATH=$PWD/bin:$PATH clusterwright deliver cellia.yaml -o out &> /dev/null
  $ PATH=$PWD/bin:$PATH clusterwright deliver cellia.yaml -o out --require-lab &> /dev/null
  [1]

A design with errors fails, and writes nothing:

  $ sed 's/nodes: compute/nodes: compote/' cellia.yaml > bad.yaml
  $ clusterwright deliver bad.yaml -o never --json 2> /dev/null | jq -c '[.checks[].status, .diagnostics[].code]'
  ["fail","not-run","not-run","dangling-name"]
  $ test -e never
  [1]
