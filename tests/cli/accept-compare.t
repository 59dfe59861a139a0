Two runs stand side by side. The second is the first with its rings at other speeds:

  $ samples=$TESTDIR/../benchmarks
  $ mkdir kns tree
  $ gzip -dc "$samples/hpcc.txt.gz" > kns/hpcc.txt
  $ awk -F= -v OFS== '/^Randomly/ { $2 *= 2 } 1' kns/hpcc.txt > tree/hpcc.txt
  $ cp "$samples/osu_bw.out" kns
  $ clusterwright accept compare kns tree -o comparison
  A  kns (hardware)
  B  tree (hardware)
  
  TEST       FIGURE                  UNIT     A          B          B / A
  hpcc       HPL                     Tflop/s  0.0008212  0.0008212  1.00 same
  hpcc       PTRANS                  GB/s     0.03746    0.03746    1.00 same
  hpcc       RandomAccess            GUP/s    0.001404   0.001404   1.00 same
  hpcc       FFT                     Gflop/s  0.1849     0.1849     1.00 same
  hpcc       random ring latency     us       0.3386     0.6772     2.00 worse
  hpcc       random ring bandwidth   GB/s     5.537      11.07      2.00 better
  hpcc       natural ring latency    us       0.3417     0.3417     1.00 same
  hpcc       natural ring bandwidth  GB/s     6.4        6.4        1.00 same
  hpcc       ping-pong latency       us       0.4981     0.4981     1.00 same
  hpcc       ping-pong bandwidth     GB/s     10.28      10.28      1.00 same
  hpcc       DGEMM of a process      Gflop/s  1.632      1.632      1.00 same
  hpcc       Triad of a process      GB/s     35.86      35.86      1.00 same
  bandwidth  peak bandwidth          MB/s     48,000     -          -
  note: no figure was measured twice, so any change may be noise
  $ ls comparison
  comparison.csv
  comparison.json
  index.html
  $ grep -c '<svg' comparison/index.html
  1
  $ clusterwright accept compare kns/hpcc.txt tree/hpcc.txt --json |
  >   jq -c '.figures[] | select(.figure == "random ring latency") | [.unit, .less_is_better, .sides[1].change]'
  ["us",true,"worse"]

It says what makes a comparison unfair:

  $ sed -i s/^HPL_N=.*/HPL_N=512/ tree/hpcc.txt
  $ sed -i '1i # clusterwright: origin=lab' tree/hpcc.txt
  $ head -12 "$samples/hpl.out" > tree/hpl.out
  $ clusterwright accept compare kns tree >/dev/null
  note: B did not run on hardware: a lab's figures show the machine under it, and not a fabric
  note: no figure was measured twice, so any change may be noise
  note: hpcc was not run alike: A has CommWorldProcs 2, HPL_N 256; B has CommWorldProcs 2, HPL_N 512
  note: in B, left out as incomplete: hpl.out

There must be something to compare:

  $ clusterwright accept compare kns
  error: it takes two runs to compare
  [2]
  $ clusterwright accept compare kns tree/hpl.out
  error: tree/hpl.out holds no benchmark that ran to its end without error
  [2]
  $ clusterwright accept compare kns "$samples/ior.out" >/dev/null
  note: no figure was measured twice, so any change may be noise
  warning: the runs have no figure in common
