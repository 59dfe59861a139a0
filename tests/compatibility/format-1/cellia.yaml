# CELLIA, at the University of Castilla-La Mancha, from the paper "Building a hybrid network topology
# in an HPC Infiniband-based cluster". It states the fabric and no sizes, so every part, count, name,
# address and limit here is assumed.
format: 1
name: cellia
description: Its name stands for Cluster for the Evaluation of Low-Latency Interconnection Architectures.
slurm: {version: "24.11"}                      # assumed

networks:
  management: {type: ethernet, speed: 1 Gb/s, subnet: 10.50.0.0/24}    # assumed
  ib:
    type: infiniband
    description: >
      Mellanox/NVIDIA hardware under OpenSM, cabled as a KNS with Hybrid-DOR routing, or as a
      fat-tree for comparison.
    speed: QDR                                 # assumed
    subnet: 10.51.0.0/24                       # assumed
    fabric:
      topology: kns
      k: 6                                     # assumed, as are the keys below
      n: 2
      radix: 8
      subnet_managers: node[01-02]

roles:                                         # assumed: the fabric is the nodes' alone
  controller: &front {hosts: cellia, links: {ib: none}}
  login: *front

nodes:
  compute:                                     # assumed: a 6 x 6 KNS with a host on each router
    hosts: node[01-36]
    cpu: 1 x Xeon E5-2680 v4
    installed_memory: 32 GiB

partitions:
  bench:                                       # assumed
    description: HPCC, Graph500, Netgauge and GPCNeT, on whole nodes so that runs do not disturb each other.
    nodes: compute
    exclusive: true
    default_time: 1h
    max_time: 1d

acceptance:
  tests: [inventory, osu, fabric]              # fabric is the paper's HPCC, Graph500, Netgauge and GPCNeT
  criteria:                                    # assumed: the paper compares, and sets no limits
    latency: 3 us                              # a KNS route crosses up to five switches
    bandwidth: 24 Gb/s                         # QDR carries 32 Gb/s after its line code
  search_path: [/opt/benchmarks/bin]           # assumed

guide:
  title: CELLIA
  pages:
    performance: |
      The network is what this cluster studies. It is cabled either as a KNS, which joins the nodes
      of each dimension through a small indirect network and routes by Hybrid-DOR, or as a fat-tree
      with deterministic routing. Record which was in place with each result.
