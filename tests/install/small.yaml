# The least that has a lab use both the MPI probe and the OpenSM plugin.
format: 1
name: small
networks:
  lan: {subnet: 10.0.0.0/24}
  ib: {type: infiniband, subnet: 10.1.0.0/24, fabric: {topology: kns, k: 2, n: 2, subnet_managers: n1}}
roles: {controller: {hosts: head, links: {ib: none}}}
nodes: {cpu: {hosts: "n[1-4]", cpu: 2 x EPYC 7543, memory: 500 GiB}}
partitions: {all: {nodes: cpu, max_time: 1d, default: true}}
