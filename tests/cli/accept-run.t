  $ cp "$TESTDIR/../acceptance/dock.yaml" "$TESTDIR/../../examples/cellia.yaml" .
  $ sed -i 's/^name: .*/name: nowhere/' dock.yaml cellia.yaml

A plan needs no cluster, and submits nothing:

  $ clusterwright accept run dock.yaml --plan
  TEST       ON      RUNS  ROUNDS  EACH  NODE-HOURS  WITH
  inventory  cpu     12    1       5s    0.0         node health --survey
  hpl        cpu     12    1       47m   9.3         N 163,584, NB 384, 8 x 8; xhpl, or else HPCC
  stream     cpu     12    1       3m    0.6         STREAM, or else HPCC's
  latency    cpu     18    3       10s   0.1         osu_latency, or else our probe
  bandwidth  cpu     18    3       10s   0.1         osu_bw, or else our probe
  storage    shared  1     1       2m    0.0         fio
  burn-in    all     1     1       3d    864         36 large and 720 small jobs of 2 accounts
  
  799 Slurm jobs on 12 nodes: about 3d53m and 874 node-hours, if the cluster is idle.
  $ clusterwright accept run dock.yaml --plan --only osu --nodes 'n[01-02]' --json | jq -c '.slurm_jobs, .jobs[]'
  1
  {"name":"latency-n01+n02","test":"latency","nodes":["n01","n02"],"state":"planned","output":"latency/n01+n02.out","round":1}
  {"name":"bandwidth-n01+n02","test":"bandwidth","nodes":["n01","n02"],"state":"planned","output":"bandwidth/n01+n02.out","round":1}

On a fabric that the file describes, the pairs cross every cable:

  $ clusterwright accept run cellia.yaml --plan --only osu,fabric
  TEST       ON       RUNS  ROUNDS  EACH   NODE-HOURS  WITH
  latency    compute  55    4       10s    0.3         osu_latency, or else our probe
  bandwidth  compute  55    4       15s    0.5         osu_bw, or else our probe
  hpcc       compute  1     1       1h55m  69          N 340,416, NB 192, 21 x 24
  graph500   compute  1     1       40m    21          graph500_reference_bfs 27 on 256 ranks
  netgauge   compute  1     1       5m     3.0         netgauge -s 1048576-1048576 -m mpi -x ebb -r 1000 on 36 ranks
  gpcnet     compute  1     1       5m     3.0         network_test on 504 ranks
  
  59 Slurm jobs on 36 nodes: about 2h46m and 97 node-hours, if the cluster is idle.
  The pairs cross 72 of the 72 cables between switches.
  $ clusterwright accept run cellia.yaml --plan --only latency --json | jq -c '.jobs[0] | [.nodes, .cables[0]]'
  [["node01","node14"],"router-0-0:2 to xbar-0-x:1"]

It says what the site's limits leave out:

  $ sed 's/max_time: 3d/max_time: 1h, max_nodes: 1, limits: {per_job: {cpus: 40}}/' dock.yaml > tight.yaml
  $ clusterwright accept run tight.yaml --plan --only hpl,latency
  TEST  ON   RUNS  ROUNDS  EACH  NODE-HOURS  WITH
  hpl   cpu  12    1       31m   6.1         N 115,584, NB 384, 4 x 8; xhpl, or else HPCC
  
  12 Slurm jobs on 12 nodes: about 31m and 6.1 node-hours, if the cluster is idle.
  note: hpl on n[01-12]: limits allow it only 32 of 64 cores
  note: latency is skipped on n[01-12]: no partition lets it share a job with another node

Mistakes are named before anything is submitted or written:

  $ clusterwright accept run dock.yaml --plan --nodes 'n[11-14]'
  error: the cluster has no node 'n[13-14]'
  [2]
  $ clusterwright accept run dock.yaml --plan --partition cpus
  error: the cluster has no partition 'cpus'; did you mean 'cpu'?
  [2]
  $ clusterwright accept run dock.yaml --burn-in 72
  error: --burn-in: '72' has no unit; write 72s for seconds, 72m for minutes, 72h for hours or 72d for days
  [2]
  $ clusterwright accept run dock.yaml --timeout unlimited
  error: --timeout: 'unlimited' is not between a second and a year
  [2]
  $ clusterwright accept run dock.yaml --retry
  error: acceptance-nowhere holds no run
  [2]
  $ clusterwright accept run dock.yaml --lab no-such-lab 2>&1 | cut -d ';' -f 1
  error: no lab named 'no-such-lab' is running
  $ ls
  cellia.yaml
  dock.yaml
  tight.yaml

A run stays out of a folder that is not its own, and off another cluster:

  $ mkdir bin results && echo 'mine' > results/notes.txt
  $ slurm_of() { printf '#!/bin/sh\necho "ClusterName = %s"\n' "$1" > bin/scontrol && chmod +x bin/scontrol; }
  $ PATH=$PWD/bin:$PATH
  $ cp /bin/false bin/sacctmgr
  $ slurm_of production && clusterwright accept run dock.yaml -o results
  error: this machine's Slurm runs the cluster 'production', and the file describes 'nowhere'
  [2]
  $ slurm_of nowhere && clusterwright accept run dock.yaml -o results
  error: results holds files, and no run; choose another folder with -o
  [2]
  $ echo '{"format": 1, "cluster": "nowhere", "id": "1", "origin": "lab", "jobs": []}' > results/run.json
  $ clusterwright accept run dock.yaml -o results
  error: results holds a lab run of 'nowhere'; choose another folder with -o
  [2]
  $ echo '{"format": 2}' > results/run.json
  $ clusterwright accept run dock.yaml -o results
  error: results/run.json: it has format 2, and this version reads format 1
  [2]
