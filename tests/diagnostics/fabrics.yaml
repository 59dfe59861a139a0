format: 1
name: fabrics
networks:
  eth:
    type: ethernet
#> bad-fabric: eth has a fabric, but is Ethernet
    fabric: {topology: fat-tree, radix: 8}
  full:
    type: infiniband
    fabric:
#> bad-fabric: this fabric cannot be built: it holds 16 hosts, not 18
      topology: kns
      k: 4
      lanes: 2
      settings:
        routing_engine: clusterwright,nue
#> unsafe-routing: if these engines fail OpenSM uses minhop, which forms credit loops on a KNS
        sm_key: 0x1234
#> secret-in-file: sm_key is a secret, and this file and its output are not
        sm_priority: 3
#> modelled-setting: this would give every subnet manager one priority
        event_plugin_name: monitor
#> unsafe-routing: this keeps OpenSM from loading our routing engine
        qos: false
#> unsafe-routing: without qos OpenSM maps every path to one lane
        log_prefix: "a # b"
#> bad-value: opensm.conf cannot hold this value
  narrow:
    type: infiniband
    fabric:
#> bad-fabric: this fabric cannot be built: a crossbar needs 6 ports, and a switch has 4
      topology: kns
      k: 6
      radix: 4
      subnet_managers:
        - ctl
#> bad-fabric: ctl manages full already, and has one opensm.conf
        - login
#> bad-fabric: login has no link to narrow, so it cannot manage it
        - nobody
#> dangling-name: there is no host named 'nobody'
      settings: {routing_engine: "ftree,no_fallback"}
#> unsafe-routing: on a KNS, ftree leaves most pairs of hosts unreachable
  flat:
    type: infiniband
    fabric: {topology: fat-tree, radix: 4, levels: 2, subnet_managers: "n[01-16],ctl"}
#> bad-fabric: this fabric cannot be built: 2 levels of 4-port switches hold 8 hosts, not 18
#> bad-fabric: OpenSM has 16 priorities, too few for 17 subnet managers
  tree:
    type: infiniband
    fabric: {topology: fat-tree, radix: 8}
#> bad-fabric: no controller is on this fabric, so nothing runs OpenSM
  empty:
    type: infiniband
    fabric: {topology: kns, k: 2}
#> bad-fabric: no host is on this fabric
  mixed:
    type: infiniband
    fabric:
#> missing-key: the fat-tree's shape depends on the size of its switches
      topology: fat-tree
      k: 4
#> bad-fabric: a fat-tree has no 'k'
  sizeless:
    type: infiniband
    fabric: {topology: kns}
#> missing-key: the KNS has no size
roles:
  controller: {hosts: ctl, links: {tree: none, empty: none}}
  login: {hosts: login, links: {narrow: none, empty: none}}
nodes:
  cpu: {hosts: "n[01-16]", cpu: {sockets: 1, cores: 4}, memory: 30 GiB, links: {empty: none}}
partitions:
  all: {nodes: cpu, max_time: 1d}
slurm:
  settings: {TopologyPlugin: topology/tree}
  topology:
    - {SwitchName: a, Nodes: "n[01-08]"}
#> bad-topology: n01 and n05 share a switch here, but in the fabric are on leaf1 and leaf2
    - {SwitchName: b, Nodes: "n[09-16]"}
    - {SwitchName: top, Switches: "a,b"}
