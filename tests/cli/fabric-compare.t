Designs stand side by side, with their costs:

  $ clusterwright fabric compare kns:6x2 fat-tree:36,radix=12 --pattern transpose,all-to-all,permutations
  Modelled, not measured: flows share links max-min fairly. 36 ranks, one to a host, placed in order;
  200 random rounds from seed 1.
  
  A  kns:6x2: kns, 6-ary 2-direct 1-indirect, routed by hybrid-dor
  B  fat-tree:36,radix=12: fat-tree, 2 levels, routed by d-mod-k
  
                           A              B
  hosts                    36             36
  switches                 48             9
  switch ports in use      180            108
  cables                   108            72
  switches on a mean path  4.43           2.71
  all-to-all               1.000 / 1.000  1.000 / 1.000
  permutations             0.710 / 0.351  0.780 / 0.375
  transpose                0.200 / 0.200  0.200 / 0.200
  
  Each pair of figures is what a sender gets, as a share of a host's link: the mean while all flows
  run, and then the rate in lockstep, where every step waits for its slowest flow.

The smallest side sets the size of the job, and a cluster file is a side:

  $ cp "$TESTDIR/../../examples/cellia.yaml" .
  $ clusterwright fabric compare cellia.yaml kns:2x2 --rounds 5 --json > result.json
  note: left out 2 patterns that 4 ranks cannot play
  $ jq -c '[.origin, .ranks, .sides[].hosts, .sides[1].bandwidth.shifts]' result.json
  ["model",4,36,4,{"mean":1,"lockstep":1}]
  $ clusterwright fabric compare cellia.yaml kns:2x2 --ranks 5
  error: --ranks is 5, and kns:2x2 has only 4 hosts
  [2]
  $ clusterwright fabric compare kns:2x2 --pattern ring 2>&1 | cut -c1-66
  error: --pattern: there is no 'ring'; choose from all-to-all, shif
  usage: clusterwright fabric compare [OPTION...] SIDE...; --help sa

The seed decides, and the threads do not:

  $ scattered() { clusterwright fabric compare kns:4x2 --scatter --rounds 5 --json "$@" | jq .sides | cksum; }
  $ test "$(scattered --threads 1)" = "$(scattered --threads 3)"
  $ test "$(scattered)" != "$(scattered --seed 2)"

Someone's tables are a side too. These use only one of two cables between the switches:

  $ cat > '<b>.net' << 'END'
  > Switch 4 "left"
  > [1] "a"[1]
  > [2] "b"[1]
  > [3] "right"[3]
  > [4] "right"[4]
  > 
  > Switch 4 "right"
  > [1] "c"[1]
  > [2] "d"[1]
  > [3] "left"[3]
  > [4] "left"[4]
  > END
  $ printf '\nHca 1 "%s"\n[1] "%s"[%s]\n' a left 1 b left 2 c right 1 d right 2 >> '<b>.net'
  $ clusterwright fabric route '<b>.net' --lft ours > /dev/null
  $ sed -E 's/^(0x\w+) 0*4 /\1 3 /' ours > narrow
  $ clusterwright fabric compare '<b>.net'{,',tables=narrow'} --pattern all-to-all,shifts -o page | grep -E '^(B|all)'
  B  <b>.net,tables=narrow: irregular, neither a KNS nor a fat-tree, routed by the given tables
  all-to-all               1.000 / 1.000  1.000 / 0.750
  $ sed -E 's/^(0x\w+) 0*4 /\1 1 /' ours > lossy
  $ clusterwright fabric compare '<b>.net,tables=lossy'
  error: <b>.net,tables=lossy cannot be compared: its tables lose 4 pairs of hosts
  [1]

The page holds its charts, and a name stays text in them:

  $ ls page
  comparison.json
  index.html
  lockstep.svg
  mean.svg
  shifts.svg
  $ grep -c '<svg' page/index.html
  3
  $ grep -l '<b>' page/*.html page/*.svg
  [1]
  $ python3 -c 'import sys, xml.dom.minidom as dom; [dom.parse(name) for name in sys.argv[1:]]' page/*.svg

It removes nothing that another command wrote:

  $ clusterwright fabric build kns:2x2 -o design > /dev/null
  $ clusterwright fabric compare kns:2x2 --pattern shifts -o design
  error: 'design' holds the output of another command, which this would replace
  [2]
  $ ls design
  cables.csv
  fabric.net
  fabric.svg

`--json` hides no warning about a capture, here or in `fabric diff`:

  $ cat design/fabric.net <(printf '\nSwitch 8 "spare"\n') > spare.net
  $ clusterwright fabric compare spare.net --pattern shifts --json 2>&1 > /dev/null | grep -c uncabled-node
  1
  $ clusterwright fabric diff kns:2x2 spare.net --json 2>&1 > /dev/null | grep -c uncabled-node
  1
