# The cluster of the results that bench/accept_results.awk writes, at 5,000 nodes.
format: 1
name: ten-thousand
guide: {title: Five thousand nodes}
roles: {controller: ctl, accounting: ctl}
networks:
  lan: {speed: 25 Gb/s, subnet: 10.0.0.0/16}
  ib: {type: infiniband, speed: NDR, subnet: 10.1.0.0/16, fabric: {topology: fat-tree, radix: 64}}
nodes:
  cpu: {hosts: "n[1-5000]", cpu: 2 x Xeon Platinum 8358, memory: 250 GiB}
partitions:
  cpu: {nodes: cpu, default: true, max_time: 2d}
acceptance:
  criteria: {hpl: {vendor: {cpu: 4 TFLOPS}}, latency: 1.5 us, bandwidth: 370 Gb/s}
