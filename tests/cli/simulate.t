  $ cat > site.yaml <<'EOF'
  > format: 1
  > name: site
  > roles: {controller: head}
  > nodes:
  >   cpu: {hosts: "n[1-4]", cpu: 2 x EPYC 7543, memory: 500 GiB}
  > partitions:
  >   main: {nodes: cpu, max_time: 1d, default: true, limits: {per_user: {cpus: 256}}}
  >   spare: {nodes: cpu, max_time: 1d, preempted_by: [main]}
  > accounts: {art: {}, physics: {}}
  > users: {ann: physics, bob: physics, cat: art}
  > EOF
  $ cat > jobs.txt <<'EOF'
  > JobID|User|Partition|Submit|Start|End|Timelimit|NNodes|NCPUS
  > 1|ann|main|2024-03-01T00:00:00|2024-03-01T00:00:00|2024-03-01T06:00:00|06:00:00|2|128
  > 2|bob|main|2024-03-01T00:10:00|2024-03-01T06:00:00|2024-03-01T08:00:00|03:00:00|4|256
  > 3|cat|main|2024-03-01T00:20:00|2024-03-01T00:21:00|2024-03-01T00:51:00|01:00:00|1|16
  > 4_1|cat|main|2024-03-01T00:30:00|2024-03-01T08:00:00|2024-03-01T09:00:00|12:00:00|1|16
  > 5|ann|main|2024-03-01T00:40:00|2024-03-01T08:00:00|2024-03-01T09:00:00|02:00:00|3|192
  > 6|bob|main|2024-03-01T00:50:00|2024-03-01T09:00:00|2024-03-01T10:00:00|02:00:00|5|320
  > 7|cat|spare|2024-03-01T12:00:00|2024-03-01T12:00:00|2024-03-01T14:00:00|02:00:00|4|256
  > 8|bob|main|2024-03-01T13:00:00|2024-03-01T13:00:00|2024-03-01T13:30:00|01:00:00|1|64
  > EOF

The report ends with what could not run:

  $ clusterwright simulate site.yaml --trace jobs.txt 2> messages
  Modelled, not measured: 8 jobs, submitted over 13h, under Slurm 24.11 as site.yaml sets it up.
  
  Overall
  FIGURE                             MODELLED
  jobs that ran                      7
  JOBS THAT CANNOT RUN               1
  time until the last ends           15h30m
  CPU use                            57.9%
  CPU use until the last submission  52.6%
  mean wait                          1h53m
  median wait                        1s
  95th percentile wait               7h20m
  longest wait                       7h20m
  mean bounded slowdown              2.5
  95th percentile slowdown           8.3
  runs backfilled                    1
  runs preempted                     1
  
  By partition
  NAME   JOBS  CPU USE  MEAN WAIT  95%    LONGEST  MEAN SLOWDOWN  95%
  main   6     38.5%    2h12m      7h20m  7h20m    2.7            8.3
  spare  1     19.4%    0s         0s     0s       1.0            1.0
  
  By account
  NAME     JOBS  CPU USE  MEAN WAIT  95%    LONGEST  MEAN SLOWDOWN  95%
  art      3     20.0%    1s         1s     1s       1.0            1.0
  physics  4     37.9%    3h18m      7h20m  7h20m    3.6            8.3
  
  By job size
  NAME         JOBS  CPU USE  MEAN WAIT  95%    LONGEST  MEAN SLOWDOWN  95%
  5-16 CPUs    2     0.6%     1s         1s     1s       1.0            1.0
  17-64 CPUs   1     0.8%     1s         1s     1s       1.0            1.0
  65-256 CPUs  4     56.4%    3h18m      7h20m  7h20m    3.6            8.3
  
  Who waits longest, and behind what
  JOB  USER  PARTITION  SIZE      WAIT   ALIKE  MOST OF IT
  5    ann   main       192 CPUs  7h20m  1      73% held by a limit: partition 'main' allows 256 CPUs for a user
  7    cat   spare      256 CPUs  30m2s  0      90% first in the queue, while job 8 (64 CPUs, bob) ran
  Each waited longest of its size in its partition; alike are the others there that waited at least
  half as long. --why JOB tells a job's whole wait.
  
  Limits that held jobs
  LIMIT                                        JOBS  MEAN HOLD  OF ALL WAITING
  partition 'main' allows 256 CPUs for a user  1     5h20m      40.4%
  
  Against the recorded waits
  CLASS            JOBS  RECORDED MEAN  MODELLED MEAN  ERROR    MEAN ERROR OF A JOB
  all              7     2h57m          1h53m          -36.3%   1h4m
  partition main   6     3h27m          2h12m          -36.3%   1h15m
  partition spare  1     0s             0s             -        0s
  account art      3     2h30m          1s             -100.0%  2h30m
  account physics  4     3h18m          3h18m          +0.0%    1s
  5-16 CPUs        2     3h46m          1s             -100.0%  3h45m
  17-64 CPUs       1     0s             1s             -        1s
  65-256 CPUs      4     3h18m          3h18m          +0.0%    1s
  The recorded waits have a median of 1m, a 95th percentile of 7h30m and a longest of 7h30m. The model
  gave 2 jobs the recorded wait to the second. It never reads recorded starts.
  $ sed -n '1p;$p' messages
  jobs.txt: 8 jobs from 8 rows of sacct
  CANNOT RUN: 1 job (6): partition 'main' has 256 CPUs, and the job asks for 320

A job's wait is told, whether it was held, preempted or refused:

  $ why() { clusterwright simulate site.yaml --trace jobs.txt --why "$@" 2> /dev/null | tail -n +3; }
  $ why 5 | grep -v 'behind job 2'
  Why job 5 waited
  It waited 7h20m for 192 CPUs in partition main, for user ann.
  Its recorded wait was 7h20m.
  
  AFTER  FOR    STATE
  28s    5h20m  held by a limit: partition 'main' allows 256 CPUs for a user
  5h20m  2h     first in the queue, waiting for resources
  7h20m  1h     starts in main, and completes
  
  IN ALL  SHARE  CAUSE
  5h20m   73%    held by a limit: partition 'main' allows 256 CPUs for a user
  2h      27%    first in the queue, waiting for resources
  Meanwhile, of the CPU time used in its partition and those that share nodes with it, the most went
  to job 1 (128 CPUs, ann) 56%, job 2 (256 CPUs, bob) 42% and job 4_1 (16 CPUs, cat) 1%. By user: ann
  56%, bob 42% and cat 1%.
  No later job overtook it.
  $ why 7 | grep -oE 'is preempted.*|first in.*|starts in spare, and completes|1 later.*'
  is preempted and requeued
  first in the queue, waiting for resources
  starts in spare, and completes
  first in the queue, waiting for resources
  1 later job overtook it, 0 by backfill. The largest: job 8 (64 CPUs, bob).
  $ why 6
  Why job 6 waited
  It cannot run: partition 'main' has 256 CPUs, and the job asks for 320
  Its recorded wait was 8h10m.
  $ clusterwright simulate site.yaml --trace jobs.txt --why 5 --json 2> /dev/null |
  >   jq -c '.why | [.wait_s == ([.timeline[].length_s] | add), .wait_s == (.totals_s | add), .delays[0].cause]'
  [true,true,"held"]
  $ clusterwright simulate site.yaml --trace jobs.txt --why 4 2>&1 | tail -1
  error: job '4' is an array; name a task, such as '4_1'

The rows are on the trace's clock, and give the mean wait:

  $ clusterwright simulate site.yaml --trace jobs.txt --jobs runs.tsv --json > result.json 2> /dev/null
  $ head -2 runs.tsv | tr '\t' ' '
  job_id submit start end partition user account qos nodes cpus gpus outcome backfilled first_submit recorded_start
  1 1709251200 1709251200 1709272800 main ann physics normal 2 128 0 completed 0 1709251200 1709251200
  $ grep '^7' runs.tsv | cut -f 12
  requeued
  completed
  $ awk 'NR > 1 && !seen[$1]++ { sum += $3 - $2; n++ } END { print n, int(sum / n) }' runs.tsv
  7 6772
  $ jq -r '"\(.jobs) \(.mean_wait_s | floor)"' result.json
  7 6772
  $ clusterwright simulate site.yaml --trace jobs.txt --jobs jobs.txt
  error: --jobs would write over jobs.txt
  [2]

Two files compare side by side. Repeats give ranges, and leave the headline as it was:

  $ sed 's/n\[1-4\]/n[1-8]/' site.yaml > larger.yaml
  $ compare() { clusterwright simulate site.yaml larger.yaml --trace jobs.txt --repeats 3 "$@" 2> /dev/null; }
  $ compare | grep -E '^(A is|B is|Ranges|The mean)'
  A is Slurm 24.11 as site.yaml sets it up.
  B is Slurm 24.11 as larger.yaml sets it up.
  Ranges are over this run and 3 slightly perturbed repeats.
  The mean wait is 1h7m shorter in B than in A. Their ranges do not overlap.
  $ compare --json | jq -c --slurpfile alone result.json '[.mean_wait_s == $alone[0].mean_wait_s,
  >   .other.mean_wait_s < .mean_wait_s, (.ranges.mean_wait_s | .[0] < .[1]), .other.cpus]'
  [true,true,true,512]
  $ compare --json | cmp - <(compare --json)

The page needs no other file, and a name in it stays text:

  $ sed 's/|cat|/|=<b>cat|/' jobs.txt > odd.txt
  $ clusterwright simulate --policy easy --processors 256 --trace odd.txt -o page --jobs - 2> /dev/null | grep '^3' | cut -f 6
  '=<b>cat
  $ ls page
  cpus.svg
  index.html
  queue.svg
  simulation.json
  waits.svg
  $ grep -c '<svg' page/index.html
  3
  $ grep -cE '<b>|src=' page/index.html
  0
  [1]
  $ grep -c '&lt;b&gt;cat' page/index.html
  2

EASY takes the machine's size from the header, and a trace may be packed and piped:

  $ cat > small.swf <<'EOF'
  > ; MaxProcs: 4
  > ; UnixStartTime: 800000000
  > 1 50 -1 100 3 -1 -1 3 100 -1 1 1 1 -1 -1 -1 -1 -1
  > 2 60 -1 100 4 -1 -1 4 100 -1 1 1 1 -1 -1 -1 -1 -1
  > 3 70 -1   5 1 -1 -1 1  80 -1 1 1 1 -1 -1 -1 -1 -1
  > 4 80 -1   5 1 -1 -1 1  80 -1 1 1 1 -1 -1 -1 -1 -1
  > EOF
  $ gzip < small.swf | clusterwright simulate --policy easy --trace - --jobs - | cut -f 1-4 | tr '\t' ' '
  standard input: 4 jobs from 4 rows of SWF
  job_id submit start end
  1 50 50 150
  2 60 150 250
  3 70 70 75
  4 80 250 255
  $ clusterwright simulate --policy easy --trace small.swf --json 2> /dev/null |
  >   jq -c '[.jobs, .mean_wait_s, .mean_bounded_slowdown, .origin, .recorded]'
  [4,65,5.35,"model",null]

Without a trace the jobs are drawn from the mix, and the file's goals are judged:

  $ (cat site.yaml; echo 'workload: {goals: [large jobs within two days, utilisation at least 99%]}') > goals.yaml
  $ clusterwright simulate goals.yaml --hours 24 --json 2> /dev/null | jq -c '[.trace.format, .goals[].status]'
  ["generated","met","missed"]

Errors in the file are warned of. It is wrong if no job can run:

  $ (cat site.yaml; echo 'colour: blue') > slip.yaml
  $ clusterwright simulate slip.yaml --trace jobs.txt --json 2> /dev/null | jq -c '[.jobs, .cluster_errors]'
  [7,1]
  $ sed -n '1p;/^6/p' jobs.txt | clusterwright simulate site.yaml --trace - -o nothing 2> /dev/null | sed -n 3,7p; echo "${PIPESTATUS[1]}"
  Overall
  FIGURE                             MODELLED
  jobs that ran                      0
  JOBS THAT CANNOT RUN               1
  time until the last ends           0s
  1

What it cannot do:

  $ clusterwright simulate --trace jobs.txt
  error: give a cluster file, or --policy easy
  [2]
  $ clusterwright simulate --policy easy
  error: --policy easy needs --trace FILE
  [2]
  $ clusterwright simulate site.yaml --trace missing.txt --json 2> /dev/null
  {
    "error": "cannot read missing.txt: No such file or directory"
  }
  [2]
  $ clusterwright simulate --help | grep -c '^  sacct '
  1
