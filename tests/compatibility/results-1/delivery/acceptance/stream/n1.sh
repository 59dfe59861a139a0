#!/bin/bash
skip() { echo "$*"; exit 77; }
unless_absent() { local status=$?; ((status == 77)) || exit "$status"; }
(
command -v stream_c.exe >/dev/null || exit 77
OMP_PLACES=cores OMP_PROC_BIND=spread OMP_NUM_THREADS=1 srun --mpi=pmix --kill-on-bad-exit --nodes=1 --ntasks=1 --ntasks-per-node=1 --cpus-per-task=1 stream_c.exe
); unless_absent
(
command -v hpcc >/dev/null || exit 77
[[ -s hpccoutf.txt ]] && exec cat hpccoutf.txt  # HPL's step has run it.
read -r _ kib _ </proc/meminfo
((kib / 1024 > 2)) || { echo "the matrix takes 2 MiB, and this node has $((kib / 1024))"; exit 1; }
cat >hpccinf.txt <<'END'
HPL's input, which is read by line and by position
Sized by Clusterwright
HPL.out  is not used
6        write to standard output
1        order
512      N
1        block size
64       NB
0        ranks go along rows
1        grid
1        P
1        Q
16.0     the largest scaled residual that passes
1        way to factorise a panel
2        right-looking
1        place to stop recursing
4        columns
1        way to divide a panel
2        parts
1        way to recurse
1        Crout's
1        broadcast
1        modified ring
1        depth of look-ahead
1        panel
2        swap both ways
64       columns, from which the swap is the long one
0        L1 is transposed
0        U is transposed
1        equilibrate
8        doubles of alignment
Only HPCC reads on
0        more orders for PTRANS
0
0        more block sizes for PTRANS
0
END
trap 'cat hpccoutf.txt' EXIT
OMP_NUM_THREADS=1 srun --mpi=pmix --kill-on-bad-exit --nodes=1 --ntasks=1 --ntasks-per-node=1 --cpus-per-task=1 hpcc
); unless_absent
skip 'the node has no stream_c.exe or hpcc'
