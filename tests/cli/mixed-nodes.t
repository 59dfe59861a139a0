A cluster whose nodes differ in network, in who may take them back, and in the maker of their GPUs:

  $ cat > mixed.yaml <<'END'
  > format: 1
  > name: mixed
  > roles: {controller: head}
  > networks: {lan: {speed: 10 Gb/s}, ib: {type: infiniband, speed: EDR}}
  > nodes:
  >   old: {hosts: "old[1-2]", cpu: 1 x EPYC 7543, memory: 120 GiB, links: {ib: none}}
  >   new: {hosts: "new[1-2]", cpu: 1 x EPYC 7543, memory: 120 GiB, features: ib}
  >   condo: {hosts: condo1, cpu: 1 x EPYC 9354, memory: 240 GiB, features: genoa}
  >   amd: {hosts: amd1, cpu: 1 x EPYC 7543, memory: 480 GiB, gpus: 4 x MI210}
  > partitions:
  >   general: {nodes: [old, new], default: true, max_time: 1d}
  >   gpu: {nodes: amd, max_time: 1d}
  >   owner: {nodes: condo, max_time: 1d, access: {groups: lee}}
  >   spare: {nodes: condo, max_time: 1d, preempted_by: owner}
  > groups: {lee: {}}
  > END
  $ advice() {
  >   clusterwright explain mixed.yaml --json -- "$@" 2> /dev/null |
  >     jq -r '.diagnostics[] | select(.severity != "note") | .message, "  \(.fix)"'
  > }

A job that spans both kinds of network is warned, and one that keeps to one is not:

  $ advice -n 96
  it spans class new (Zen 3), with RDMA, and old (Zen 3), without, so its MPI falls to TCP
    add --constraint=ib, if it fits those with RDMA
  $ advice -n 64
  it may span class new (Zen 3), with RDMA, and old (Zen 3), without, so its MPI would fall to TCP
    add --constraint=ib, if it fits those with RDMA
  $ advice -n 64 -C ib; advice -n 32 -N 1

So the guide's scripts keep to one:

  $ clusterwright guide mixed.yaml -o guide &> /dev/null
  $ grep -oE -- '--(constraint|exclude)=\S+' guide/docs/scripts/mpi-nodes.sh
  --constraint=ib

A remedy states its catch. A job without GPUs is sent to GPU nodes only if no others will do:

  $ advice -C genoa
  Slurm refuses the job: it fits no node of partition 'general': no node has 'genoa'
    use --partition=spare (but it can be preempted there)
  $ advice --mem=200G | tail -1
    use --mem=120G (122880 MB), or use --partition=spare (but it can be preempted there)
  $ advice --mem=400G | tail -1
    use --mem=120G (122880 MB), or use --partition=gpu (but those nodes are meant for GPU jobs)
  $ advice --gres=gpu:a100:1
  Slurm refuses the job: it fits no node of partition 'general': no node has any GPU
    use --gres=gpu:1 and --partition=gpu (but those GPUs are AMD's, and run no CUDA)
  $ advice -p gpu --gres=gpu:mi250:1 | tail -1
    use --gres=gpu:mi210:1

Before any pair is measured, the verdict gives the limits of both the slowest link and the fastest:

  $ mkdir results && cp "$TESTDIR/../benchmarks/stream.out" results
  $ clusterwright accept judge mixed.yaml results --json 2> /dev/null |
  >   jq -r '.criteria[] | select(.name == "latency" or .name == "bandwidth") | "\(.threshold): \(.reference)"'
  under 50 us: the default for the slower link of a pair; on the fastest, 2.5 us
  at least 8 Gb/s: the default for the slower link of a pair; on the fastest, 90 Gb/s
