Every command in the table is held to the rules that they share: help, examples, errors and JSON.

  $ python3 "$TESTDIR/../commands/walk.py"
  \d\d commands and groups (re)

Help is drawn from that table:

  $ clusterwright help render
  Write the configuration of every machine.
  
  Usage: clusterwright render [OPTION...] SPEC -o DIR
  
  Arguments:
    SPEC  The cluster file
  
  Options:
    -o, --output DIR     The directory to write in
    --slurm-version X.Y  Use this release in place of the file's
    --json               Print one JSON object
    -h, --help           Show this help
  
  Example:
    clusterwright render cluster.yaml -o config

A mistake on the command line is said like any other, with its likeliest cure:

  $ clusterwright chekc cluster.yaml
  error: clusterwright has no command 'chekc'; did you mean 'check'?
  usage: clusterwright COMMAND ...; --help says more
  [2]
  $ clusterwright route fabric.topo 2>&1 | head -1
  error: clusterwright has no command 'route'; did you mean 'clusterwright fabric route'?
  $ clusterwright render cluster.yaml --ouput config --json
  {
    "error": "render has no option '--ouput'; did you mean '--output'?",
    "usage": "clusterwright render [OPTION...] SPEC -o DIR"
  }
  error: render has no option '--ouput'; did you mean '--output'?
  usage: clusterwright render [OPTION...] SPEC -o DIR; --help says more
  [2]
  $ fault() { clusterwright "$@" 2>&1 | grep -v ^usage; }
  $ fault render
  error: SPEC is missing
  error: -o, --output DIR is missing
  $ fault render cluster.yaml -o a -o b
  error: --output is given more than once
  $ fault accept run cluster.yaml -o --plan
  error: -o needs a value: -o DIR
  $ fault render cluster.yaml -o -
  error: --output: it takes a directory; one that is really called - is written ./-
  $ fault check "$UNSET"
  error: SPEC: it is empty
  $ fault check a.yaml b.yaml
  error: 'b.yaml' is one argument too many
  $ fault explain cluster.yaml -p gpu
  error: explain has no option '-p'; those of Slurm go after --
  $ fault lab check cluster.yaml --only access,limit
  error: --only: there is no 'limit'; did you mean 'limits'?
  $ fault simulate cluster.yaml --hours 0
  error: --hours: '0' is not from 1 to 87,600
  $ fault simulate cluster.yaml --hours 3d
  error: --hours: '3d' is not a whole number, or is too large
  $ fault simulate cluster.yaml --hours 3 --trace jobs.txt
  error: --hours and --trace exclude each other
  $ fault simulate cluster.yaml --dates day-first
  error: --dates needs --trace
  $ clusterwright lab down no-such-lab
  No such lab is running.
  $ fault version
  error: clusterwright has no command 'version'; without one, it takes only --version and --help

The examples that need no running cluster work, from the file that init writes:

  $ cp "$TESTDIR/../fabrics/small.topo" fabric.topo
  $ cp "$TESTDIR/../fabrics/small.lfts" opensm-lfts.dump
  $ cp "$TESTDIR/../benchmarks/hpl.out" slurm-4711.out
  $ mkdir results && cp slurm-4711.out results
  $ clusterwright init cluster.yaml > /dev/null
  $ for command in init check render explain guide simulate 'fabric '{build,route,verify,compare} \
  >     'accept parse' reference help; do
  >   clusterwright help $command --json | jq -r 'if .commands == [] then .examples[0] else .examples[] end'
  > done | while read -r line; do sh -c "$line" > log 2>&1 || echo "$line: $?"; done

A number with a zero before it is still decimal, and init's file can go into JSON:

  $ clusterwright simulate cluster.yaml --hours 010 2>&1 | grep -o 'for .* hours from'
  for 10 hours from
  $ clusterwright init - --json | jq -c '[.file, .text[:16]]'
  [null,"# A cluster file"]

A cluster file can come from standard input, as other input can:

  $ clusterwright init - | clusterwright check - | cut -d, -f1
  mycluster: 6 nodes

One command does not remove what another wrote:

  $ clusterwright guide cluster.yaml -o config
  error: 'config' holds the output of another command, which this would replace
  [2]

A key can be looked up, alone or by its path:

  $ clusterwright reference grace_time
  qos.NAME.grace_time: time
      How long a job runs on after it is chosen.
  partitions.NAME.grace_time: time
      How long a job runs on after it is chosen to be requeued or cancelled.
  $ clusterwright reference partitions.gpu.max_time --json | jq -r '.keys[].key'
  partitions.NAME.max_time
  published.partitions.NAME.max_time
  $ clusterwright reference partitions | head -4
  partitions: partition by name (required)
      The queues that jobs are submitted to.
    nodes: list of name (required)
        Node classes, node sets, host ranges, or `all`. Partitions may overlap.
  $ clusterwright reference fabric | head -1
  networks.NAME.fabric: fabric
  $ fault reference grace_tim
  error: there is no key, code or topic 'grace_tim'; did you mean 'grace_time'?
  $ fault lab render
  error: lab has no command 'render'; did you mean 'clusterwright render'?

So can a code. On a terminal, the diagnostics end by saying so, and are in colour unless
NO_COLOR is set.

  $ clusterwright reference unknown-key
  unknown-key (error): The cluster file
    A key is misspelt or in the wrong place.
  $ clusterwright reference diagnostics unknown-key --json | jq -c '.codes[] | [.code, .severity]'
  ["unknown-key","error"]
  $ fault reference unkown-key
  error: there is no key, code or topic 'unkown-key'; did you mean 'unknown-key'?
  $ fault reference kyes
  error: there is no key, code or topic 'kyes'; did you mean 'keys'?
  $ printf 'nmae: x\nnodse: y\n' >> cluster.yaml
  $ on_terminal() { TERM=xterm script -qc "$*" /dev/null < /dev/null | tr -d '\r'; }
  $ on_terminal clusterwright check cluster.yaml | grep -c $'\e'
  6
  $ NO_COLOR=1 on_terminal clusterwright check cluster.yaml | grep -e $'\e' -e 'look up'
  To look up a code: clusterwright reference unknown-key
  $ clusterwright check cluster.yaml 2>&1 | grep -e $'\e' -e 'look up'
  [1]
