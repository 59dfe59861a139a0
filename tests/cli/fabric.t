  $ cp "$TESTDIR"/../fabrics/small.* .

A capture is routed, and the tables are verified before they are written:

  $ clusterwright fabric route small.topo --lft small.out
  fat-tree, 2 levels: 4 hosts on 3 switches
    engine:       d-mod-k
    covered:      traffic between hosts; that of switches is only checked to arrive
    unreachable:  0 of 12 pairs of hosts, 0 of 56 pairs of LIDs
    credit loop:  none, on 1 lane
    switch hops:  0 for 4 pairs, 2 for 8 pairs
    link load:    at most 4 routes between hosts, 2.7 on average
    tables:       small.out
  $ head -6 small.out
  # Forwarding tables by Clusterwright, for: opensm -R file -U FILE
  # OpenSM finds each LID from the port's GUID. Route again after any change of cabling.
  # 'leaf1'
  Unicast lids guid 0x0000000000200000
  0x0000 001 # portguid 0x0000000000100001
  0x0000 002 # portguid 0x0000000000100004
  $ clusterwright fabric route small.topo --json |
  >   jq -c '{topology, engine, hosts, switches, unreachable, credit_loop, vls, max_load}, (.cpu_s | keys)'
  {"topology":"fat-tree","engine":"d-mod-k","hosts":4,"switches":3,"unreachable":0,"credit_loop":false,"vls":1,"max_load":4}
  ["reading","routing","verifying","writing"]

Neither the format of the capture nor the number of threads changes them:

  $ for capture in small.{net,ports,linkinfo,linkinfo-l,lst}; do
  >   clusterwright fabric route - --threads 3 --lft again.out < $capture > /dev/null && cmp small.out again.out
  > done

Anyone's tables are verified, in any of their forms:

  $ clusterwright fabric verify small.topo small.fts
  small.fts: sound for 4 hosts on 3 switches
    covered:      traffic between hosts; that of switches is only checked to arrive
    unreachable:  0 of 12 pairs of hosts, 0 of 56 pairs of LIDs
    credit loop:  none, on 1 lane
    switch hops:  0 for 4 pairs, 2 for 8 pairs
    link load:    at most 4 routes between hosts, 2.7 on average
  
  The busiest links:
  FROM                          PORT  TO                            PORT  ROUTES
  'leaf2' (0x0000000000200001)  4     'spine' (0x0000000000200002)  3     4
  'spine' (0x0000000000200002)  3     'leaf2' (0x0000000000200001)  4     4
  'leaf1' (0x0000000000200000)  4     'spine' (0x0000000000200002)  1     2
  'leaf1' (0x0000000000200000)  5     'spine' (0x0000000000200002)  2     2
  'spine' (0x0000000000200002)  1     'leaf1' (0x0000000000200000)  4     2
  $ for tables in small.{ibroute-n,lfts,fdbs,out}; do
  >   clusterwright fabric verify small.ports <(cat $tables) --json | jq -c '[.sound, .unreachable, .hops]'
  > done
  [true,0,[4,0,8]]
  [true,0,[4,0,8]]
  [true,0,[4,0,8]]
  [true,0,[4,0,8]]

A lost route names the switch at fault:

  $ sed '0,/0x0007 004/s//0x0007 003/; /0x0006 004/d' small.lfts > lost.lfts
  $ clusterwright fabric verify small.topo lost.lfts
  lost.lfts: NOT SOUND for 4 hosts on 3 switches
    covered:      traffic between hosts; that of switches is only checked to arrive
    unreachable:  4 of 12 pairs of hosts, 7 of 56 pairs of LIDs
    credit loop:  none, on 1 lane
    switch hops:  0 for 4 pairs, 2 for 4 pairs
    link load:    at most 2 routes between hosts, 1.3 on average
  
  The first lost routes:
    from 'leaf2' (0x0000000000200001) to 'node2 HCA-1' (0x0000000000100003)
      'leaf2' (0x0000000000200001) has no entry for it
    from 'leaf1' (0x0000000000200000) to port 2 of 'node3 HCA-1' (0x0000000000100005)
      'leaf1' (0x0000000000200000) sends it to port 3, which leads nowhere
  
  The busiest links:
  FROM                          PORT  TO                            PORT  ROUTES
  'leaf1' (0x0000000000200000)  5     'spine' (0x0000000000200002)  2     2
  'leaf2' (0x0000000000200001)  4     'spine' (0x0000000000200002)  3     2
  'spine' (0x0000000000200002)  1     'leaf1' (0x0000000000200000)  4     2
  'spine' (0x0000000000200002)  3     'leaf2' (0x0000000000200001)  4     2
  [1]
  $ clusterwright fabric verify small.topo lost.lfts --json | jq -c '.unreachable, .lost[0]'
  4
  {"from":{"name":"leaf2","guid":"0x0000000000200001"},"to":{"name":"node2 HCA-1","guid":"0x0000000000100003","port":1},"at":{"name":"leaf2","guid":"0x0000000000200001"},"fate":"no-entry"}

The routes of switches fail the tables only when asked:

  $ sed '0,/0x0005 005/{//d}' small.lfts > spine.lfts
  $ clusterwright fabric verify small.topo spine.lfts > report
  warning: hosts reach each other, but some routes of switches are lost; --all-lids fails on those
  $ head -3 report
  spine.lfts: sound for 4 hosts on 3 switches
    covered:      traffic between hosts; that of switches is only checked to arrive
    unreachable:  0 of 12 pairs of hosts, 3 of 56 pairs of LIDs
  $ clusterwright fabric verify small.topo spine.lfts --all-lids > report
  [1]
  $ head -3 report
  spine.lfts: NOT SOUND for 4 hosts on 3 switches
    covered:      traffic between all LIDs, the switches' too
    unreachable:  0 of 12 pairs of hosts, 3 of 56 pairs of LIDs

On a ring where everything goes one way round, the credit loop is printed link by link:

  $ for i in 0 1 2; do
  >   printf 'Hca 1 "h%d"\n[1] "s%d"[1]\n\n' $i $i
  >   printf 'Switch 3 "s%d"\n[1] "h%d"[1]\n[2] "s%d"[3]\n[3] "s%d"[2]\n\n' $i $i $(((i + 1) % 3)) $(((i + 2) % 3))
  > done > ring.net
  $ for i in 0 1 2; do
  >   echo "Unicast lids guid 0x20000$i"
  >   for j in 0 1 2; do
  >     echo "0x$((j + 1)) $((i == j ? 1 : 2)) # portguid 0x10000$((2 * j + 1))"
  >     echo "0x$((j + 4)) $((i == j ? 0 : 2)) # portguid 0x20000$j"
  >   done
  > done > ring.lfts
  $ clusterwright fabric verify ring.net ring.lfts | sed '/busiest/,$d'
  note: all traffic was taken to use one lane; if it does not, give its path SLs with --sl
  ring.lfts: NOT SOUND for 3 hosts on 3 switches
    covered:      traffic between hosts; that of switches is only checked to arrive
    unreachable:  0 of 6 pairs of hosts, 0 of 30 pairs of LIDs
    credit loop:  through 3 links on lane 0
    switch hops:  1 for 3 pairs, 2 for 3 pairs
    link load:    at most 3 routes between hosts, 1.5 on average
  
  The credit loop. Each link waits for the next, and the last for the first:
  FROM                       PORT  TO                         PORT  ROUTES
  's2' (0x0000000000200002)  2     's0' (0x0000000000200000)  3     3
  's0' (0x0000000000200000)  2     's1' (0x0000000000200001)  3     3
  's1' (0x0000000000200001)  2     's2' (0x0000000000200002)  3     3
  
  $ clusterwright fabric verify ring.net ring.lfts --json 2> /dev/null |
  >   jq -c '.credit_loop, [.cycle[] | "\(.from.name):\(.from.port)"]'
  true
  ["s2:2","s0:2","s1:2"]

One host's traffic on another lane breaks it:

  $ for i in 0 1 2; do for j in 1 2 3; do echo "0x10000$((2 * i)) $j $((i / 2))"; done; done > ring.sl
  $ clusterwright fabric verify ring.net ring.lfts --sl ring.sl | grep -e sound -e loop
  ring.lfts: sound for 3 hosts on 3 switches
    credit loop:  none, on 2 lanes

Tables that need several lanes come with their path SLs, and with a warning wherever one looks:

  $ clusterwright fabric build kns:6x2 --shuffle --cut 5 -o kns > /dev/null
  $ clusterwright fabric route kns/fabric.net --vls 4 --lft kns.lfts --json | jq -c '.vls > 1, .sl, [.diagnostics[].code]'
  kns.lfts:1:1: warning: THESE TABLES CAN DEADLOCK ON THEIR OWN: they are free of credit loops only on 4 lanes, with the path SLs in 'kns.lfts.sl', which opensm -R file cannot load [needs-path-sl]
        fix: run the OpenSM plugin, which sets the SLs; without it, route with --vls 1
  true
  "kns.lfts.sl"
  ["needs-path-sl"]
  $ head -1 kns.lfts
  # WARNING: these tables are free of credit loops only with the path SLs in 'kns.lfts.sl', which OpenSM cannot load from a file. Without Clusterwright's plugin, route with --vls 1.
  $ clusterwright fabric verify kns/fabric.net kns.lfts > /dev/null
  note: these tables were made for several lanes; give their path SLs with --sl
  [1]
  $ clusterwright fabric verify kns/fabric.net kns.lfts --sl kns.lfts.sl > /dev/null

A damaged capture gets a diagnostic, and no table:

  $ head -40 small.topo > cut.topo
  $ clusterwright fabric route cut.topo --lft none.out
  cut.topo:40:1: error: the capture ends here without describing port 2 of 'node3 HCA-1', which line 11 cables to port 1 of 'leaf2' (0x0000000000200001); 3 nodes are missing [truncated-capture]
     40 | [1](100009)  "S-0000000000200001"[7]  # lid 8 lmc 0 "leaf2" lid 3 4xHDR
        | ^
        fix: capture the whole fabric again, with no other option: ibnetdiscover > FILE
  cut.topo has 1 error; nothing was done
  [1]
  $ sed 21d small.topo | clusterwright fabric route - --lft none.out --json | jq -c '.diagnostics[] | [.code, .line]'
  - has 1 error; nothing was done
  ["one-sided-link",31]
  $ test ! -e none.out

So do damaged tables:

  $ head -c 1500 small.lfts > cut.lfts
  $ clusterwright fabric verify small.topo cut.lfts
  cut.lfts:24:1: error: the file stops in the middle of this line [truncated-tables]
        fix: copy the whole file again, or dump the tables again: dump_fts > FILE
  cut.lfts has errors; nothing was verified
  [1]
  $ head -20 small.lfts | clusterwright fabric verify small.topo - --json | jq -c '[.sound, .unreachable, .diagnostics[].code]'
  [false,8,"missing-table"]
  $ clusterwright fabric verify small.fts small.topo
  small.fts:1:1: error: the file holds forwarding tables, and no cables [unknown-format]
        fix: give the output of ibnetdiscover or iblinkinfo, an ibsim file, or opensm-subnet.lst
  small.fts has 1 error; nothing was done
  [1]

A write that fails leaves the old file, and nothing else:

  $ mkdir full && echo old > full/tables
  $ (trap '' XFSZ; ulimit -f 1; clusterwright fabric route kns/fabric.net --lft full/tables 2>&1) | cat
  error: cannot write full/tables: File too large
  $ ls -A full; cat full/tables
  tables
  old
  $ clusterwright fabric route small.topo --lft ./small.topo
  error: the topology, --lft and --sl must be three different files
  [2]
  $ clusterwright fabric verify small.topo missing.lfts
  error: cannot read missing.lfts: No such file or directory
  [2]

A design in the place of a capture is pointed to `fabric build`:

  $ clusterwright fabric route kns:6x2
  error: 'kns:6x2' is a design, and a capture is needed here; 'fabric build -o DIR' writes one as DIR/fabric.net
  [2]
  $ echo 'format: 1' > site.yaml
  $ clusterwright fabric verify site.yaml small.fts
  error: 'site.yaml' is a design, and a capture is needed here; 'fabric build -o DIR' writes one as DIR/fabric.net
  [2]

Nobody is told to allow more lanes than there are. This torus needs more for one SL both ways:

  $ python3 - > torus.net <<'END'
  > for n in range(36):
  >     x, y = n % 6, n // 6
  >     print(f'Hca 2 "h{n}"\n[1] "s{x}{y}"[5]\n[2] "s{x}{y}"[6]\n\nSwitch 6 "s{x}{y}"')
  >     for port, (dx, dy) in enumerate([(1, 0), (-1, 0), (0, 1), (0, -1)]):
  >         print(f'[{port + 1}] "s{(x + dx) % 6}{(y + dy) % 6}"[{(port ^ 1) + 1}]')
  >     print(f'[5] "h{n}"[1]\n[6] "h{n}"[2]\n')
  > END
  $ for lanes in 7 8; do clusterwright fabric route torus.net --vls $lanes 2>&1 | grep fix:; done
        fix: allow more lanes with --vls, or only one
        fix: allow only one lane, with --vls 1
