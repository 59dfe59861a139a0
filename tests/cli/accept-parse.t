Each tool is known by what it prints, in any file and in any company:

  $ cp "$TESTDIR"/../benchmarks/* .
  $ { echo 'Job 7 starts'; cat stream.out hpl.out osu_latency.out; } > slurm-7.out
  $ clusterwright accept parse slurm-7.out hpcc.txt.gz fio.out nccl.out
  PLACE           BENCHMARK              STATUS  FIGURE               OF
  slurm-7.out:3   stream                 ok      310000 MB/s          Triad
  slurm-7.out:29  hpl                    ok      4000 Gflop/s         Gflops
  slurm-7.out:42  osu_latency            ok      1.2 us               latency at 8 B
  hpcc.txt.gz:2   hpcc                   ok      0.000821247 Tflop/s  HPL_Tflops
  fio.out:1       fio                    ok      116 MiB/s            write.bw
  nccl.out:1      nccl-tests all_reduce  ok      350 GB/s             avg bus bandwidth
  $ clusterwright accept parse - --json < ior.out | jq -c '.results[] | {benchmark, status, headline, metrics}'
  {"benchmark":"ior","status":"ok","headline":{"value":10240,"unit":"MiB/s","name":"Max Write"},"metrics":{"Max Write":10240,"Max Read":20480,"tasks":32}}
  $ clusterwright accept parse stream.out --metrics
  PLACE         BENCHMARK  STATUS  FIGURE       OF
  stream.out:2  stream     ok      310000 MB/s  Triad
                                   200000000    Array size
                                   64           Threads
                                   296000 MB/s  Copy
                                   295000 MB/s  Scale
                                   308000 MB/s  Add

A wrong answer, a crash and a cut-off file give status 1, and each keeps its entry:

  $ sed s/PASSED/FAILED/ hpl.out > wrong.out
  $ { head -11 nccl.out; echo 'srun: error: g1: task 0: Segmentation fault'; } > crash.out
  $ head -15 hpl.out > cut.out
  $ clusterwright accept parse wrong.out crash.out cut.out
  PLACE         BENCHMARK              STATUS      FIGURE        OF
  wrong.out:13  hpl                    failed      4000 Gflop/s  Gflops  its residual, '2.71828183e-03', did not pass
  crash.out:1   nccl-tests all_reduce  failed      -             -       line 12 says: srun: error: g1: task 0: Segmentation fault
  cut.out:13    hpl                    incomplete  4000 Gflop/s  Gflops  it stops before 'End of Tests'
  [1]
  $ clusterwright accept parse crash.out --json | jq -c '.results[] | [.status, .headline]'
  ["failed",{"value":null,"unit":"GB/s"}]

An "OK" with checking off is no proof, and no fault:

  $ sed 's/validation: 1/validation: 0/' nccl.out | clusterwright accept parse -
  PLACE  BENCHMARK              STATUS     FIGURE    OF
  -:1    nccl-tests all_reduce  unchecked  350 GB/s  avg bus bandwidth  its checking was off

A file with no benchmark in it is an error:

  $ clusterwright accept parse cluster.yaml
  error: cluster.yaml holds no output of HPL, HPCC, STREAM, OSU, nccl-tests, IOR, fio, perftest, Graph500, Netgauge or GPCNeT, as those print it
  [2]
  $ clusterwright accept parse absent.out
  error: cannot read absent.out: No such file or directory
  [2]
