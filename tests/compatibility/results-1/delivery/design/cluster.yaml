format: 1
name: quay
description: Four nodes whose results are stored as the first release wrote them.
roles: {controller: ctl, accounting: ctl}
networks:
  lan: {speed: 25 Gb/s, subnet: 10.0.0.0/16}
  ib: {type: infiniband, speed: NDR, subnet: 10.1.0.0/16, fabric: {topology: fat-tree, radix: 4}}
nodes:
  cpu: {hosts: "n[1-4]", cpu: 2 x Xeon Platinum 8358, memory: 250 GiB}
partitions:
  cpu: {nodes: cpu, default: true, max_time: 2d, max_memory_per_cpu: 2 GiB}
acceptance:
  criteria: {hpl: {vendor: {cpu: 4 TFLOPS}}, latency: 1.5 us, bandwidth: 370 Gb/s}
