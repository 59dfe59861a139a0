What passes a limit is refused, with the limit named. bench/limits-records times each refusal.

  $ cp "$TESTDIR"/../benchmarks/cluster.yaml "$TESTDIR"/../fabrics/small.{topo,fts} .
  $ easy() { clusterwright simulate --policy easy --processors 8 --trace "$@"; }
  $ truncate -s 3G huge
  $ head -c 17M /dev/zero | tr '\0' x > one-line
  $ yes '' | head -n 10000001 > lines

Traces:

  $ easy huge
  error: huge is larger than 2 GiB
  [2]
  $ head -c 40M /dev/zero | gzip > bomb.gz
  $ easy bomb.gz
  error: bomb.gz unpacks to more than 500 times its size
  [2]
  $ easy one-line
  error: one-line: the trace has a line of more than 16 MiB (line 1); export a shorter period, with --allocations
  [2]
  $ easy lines
  error: lines: the trace has more than 10,000,000 lines; export a shorter period, with --allocations
  [2]
  $ table() { echo 'JobID|Submit|Elapsed|NCPUS'; yes "$1" | head -n "$2"; }
  $ table '1|2' 1001 | easy -
  error: standard input: more than 1,000 rows on end, up to line 1002, do not have the header's columns
  [2]
  $ { yes Jobs | head -n 100; table '1|9|5|1' 1; } | easy - 2>&1 | head -n 1
  standard input: 1 job from 1 row of sacct
  $ { yes Jobs | head -n 101; table '1|9|5|1' 1; } | easy - 2>&1 | cut -d ';' -f 1
  error: standard input: the trace is not sacct's output with its header line, SWF with 18 numbers a row, or an event file, under at most 100 lines of titles

Captures, tables and path SLs:

  $ clusterwright fabric route lines 2>&1 | head -n 1
  lines:1:1: error: the file has more than 4,000,000 lines [fabric-too-large]
  $ clusterwright fabric route one-line 2>&1 | head -n 1
  one-line:1:1: error: the file has a line of more than 16 MiB (line 1) [fabric-too-large]
  $ clusterwright fabric verify small.topo /dev/zero 2>&1 | head -n 1
  /dev/zero:1:1: error: the line is longer than 16 MiB [unreadable-line]
  $ clusterwright fabric verify small.topo small.fts --sl /dev/zero 2>&1 | head -n 1
  /dev/zero:1:1: error: the line is longer than 16 MiB [unreadable-line]

Results:

  $ clusterwright accept parse huge
  error: huge is larger than 256 MiB
  [2]
  $ clusterwright accept parse lines
  error: lines has more than 4,000,000 lines
  [2]
  $ deep=$(yes '[' | head -n 64 | tr -d '\n')
  $ echo "{\"fio version\": $deep" | clusterwright accept parse - --json | jq -r '.results[].reason'
  its JSON is nested more than 64 levels deep
  $ mkdir run loose
  $ echo "{\"jobs\": $deep" > run/run.json
  $ clusterwright accept judge cluster.yaml run
  error: cannot use run.json: it is nested more than 64 levels deep
  [2]
  $ { echo '['; yes 0,0,0,0,0 | head -n 1000000; } > run/run.json
  $ clusterwright accept judge cluster.yaml run
  error: cannot use run.json: it has more than 4,000,000 values
  [2]
  $ echo "{\"survey\": $deep}" | tee loose/n1.json > loose/checks.json
  $ cp "$TESTDIR"/../benchmarks/hpl.out loose
  $ clusterwright accept judge cluster.yaml loose --json 2>/dev/null | jq -r '.remarks[]' | grep json
  checks.json: it is nested more than 64 levels deep
  n1.json: not counted: the survey is nested more than 64 levels deep
