#!/bin/bash
skip() { echo "$*"; exit 77; }
unless_absent() { local status=$?; ((status == 77)) || exit "$status"; }
(
command -v osu_latency >/dev/null || exit 77
OMP_NUM_THREADS=1 srun --mpi=pmix --kill-on-bad-exit --nodes=2 --ntasks=2 --ntasks-per-node=1 --cpus-per-task=1 --distribution=arbitrary --nodelist=n1,n2 osu_latency -m 8:8 -i 500 -x 50
); unless_absent
(
command -v clusterwright-mpi-probe >/dev/null || exit 77
OMP_NUM_THREADS=1 srun --mpi=pmix --kill-on-bad-exit --nodes=2 --ntasks=2 --ntasks-per-node=1 --cpus-per-task=1 --distribution=arbitrary --nodelist=n1,n2 clusterwright-mpi-probe latency 8 0.1
); unless_absent
(
command -v /lab/bin/mpi-probe >/dev/null || exit 77
! ldd /lab/bin/mpi-probe 2>/dev/null | grep -q 'not found' || exit 77
OMP_NUM_THREADS=1 srun --mpi=pmix --kill-on-bad-exit --nodes=2 --ntasks=2 --ntasks-per-node=1 --cpus-per-task=1 --distribution=arbitrary --nodelist=n1,n2 /lab/bin/mpi-probe latency 8 0.1
); unless_absent
skip 'the node has no osu_latency, clusterwright-mpi-probe or /lab/bin/mpi-probe'
