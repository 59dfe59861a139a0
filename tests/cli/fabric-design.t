  $ cp "$TESTDIR"/../../examples/{cellia,pku,ncshare}.yaml .

A design comes from flags, from one word, or from the cluster file:

  $ clusterwright fabric build --kns 16x2 --hosts-per-router 4
  16-ary 2-direct 1-indirect KNS (kns:16x2,hosts=4)
    hosts:            1,024
    switches:         288: 256 routers and 32 crossbars
    ports in use:     6 on a router and 16 on a crossbar
    cables:           512 between switches, and 1,024 to hosts
    diameter:         4 cables between switches
    bisection:        128 cables, in the cut that halves a dimension
    oversubscription: 4:1
    all-to-all load:  at best 3,840 routes on the busiest link
  $ clusterwright fabric build --fat-tree 200 --oversubscription 2:1 --json | jq -c .
  {"topology":"fat-tree","shape":"2-level fat-tree of 36-port switches","hosts":200,"host_capacity":216,"switches":12,"tiers":[{"role":"leaf","switches":9,"ports_used":36},{"role":"spine","switches":3,"ports_used":36}],"cables":108,"host_cables":200,"diameter":2,"bisection":48,"oversubscription":2,"optimal_load":352,"design":"fat-tree:200,radix=36,oversubscription=2","shuffled":false,"lost_switches":[],"cut_cables":[],"files":[]}
  $ clusterwright fabric build pku.yaml -o pku
  2-level fat-tree of 32-port switches (fat-tree:56,radix=32)
    hosts:            56, with room for 8 more
    switches:         6: 4 leaves and 2 spines
    ports in use:     32 on a leaf and 32 on a spine
    cables:           64 between switches, and 56 to hosts
    diameter:         2 cables between switches
    bisection:        32 cables, in the cut that sets half of the leaves apart
    oversubscription: 1:1
    all-to-all load:  at best 40 routes on the busiest link
  wrote pku/cables.csv
  wrote pku/fabric.net
  wrote pku/fabric.svg
  $ sed -n '1,2p;17,18p' pku/cables.csv | tr -d '\r'
  cable,switch,port,peer,peer_port,peer_kind,rate,label_at_switch,label_at_peer
  C001,leaf1,1,hm01 HCA-1,1,host,4xNDR,C001 leaf1 p1 to hm01 HCA-1 p1,C001 hm01 HCA-1 p1 to leaf1 p1
  C016,leaf1,16,gpu01 HCA-2,1,host,4xNDR,C016 leaf1 p16 to gpu01 HCA-2 p1,C016 gpu01 HCA-2 p1 to leaf1 p16
  C017,leaf1,17,spine1,1,switch,4xNDR,C017 leaf1 p17 to spine1 p1,C017 spine1 p1 to leaf1 p17
  $ python3 -c 'import sys, xml.dom.minidom as xml; print(xml.parse(sys.argv[1]).documentElement.tagName)' pku/fabric.svg
  svg

Routing the built file reaches the load that was promised:

  $ for design in kns:6x2 kns:4x3,hosts=2 kns:4x2,stages=2 fat-tree:72,radix=12 fat-tree:36,radix=12 \
  >   fat-tree:128,radix=8 fat-tree:96,radix=12,oversubscription=2; do
  >   echo $design $(clusterwright fabric build $design -o built --json | jq .optimal_load) \
  >     $(clusterwright fabric route built/fabric.net --json | jq .max_load)
  > done
  kns:6x2 30 30
  kns:4x3,hosts=2 192 192
  kns:4x2,stages=2 12 12
  fat-tree:72,radix=12 66 66
  fat-tree:36,radix=12 30 30
  fat-tree:128,radix=8 124 124
  fat-tree:96,radix=12,oversubscription=2 176 176

What cannot be built is refused, with the nearest that can:

  $ clusterwright fabric build --kns 10x2 --stages 2 -o refused
  error: kns:10x2,stages=2 cannot be built: 2 stages need a k that is a whole number to the power 2, unlike 10; the nearest that can is kns:9x2,stages=2
  [1]
  $ test -e refused
  [1]
  $ clusterwright fabric build fat-tree:700,levels=2 --json 2> /dev/null | jq -r .nearest
  fat-tree:700,radix=36
  $ sed 's/node\[01-36\]/node[01-40]/' cellia.yaml > crowded.yaml
  $ clusterwright fabric build crowded.yaml
  crowded.yaml:18:5: error: this fabric cannot be built: it holds 36 hosts, not 40 [bad-fabric]
     18 |     fabric:
        |     ^~~~~~
        fix: it can with 'hosts_per_router: 2'
  crowded.yaml has 1 error; nothing was done
  [1]

Requests that make no sense:

  $ clusterwright fabric build
  error: give a cluster file, a design such as kns:6x2, --kns or --fat-tree
  [2]
  $ clusterwright fabric build --kns 6x2 --levels 2
  error: in 'kns:6x2,levels=2', 'levels' is none of stages, hosts, radix and total
  [2]
  $ clusterwright fabric build kns:6x2 --speed 25Gb/s
  error: --speed: '25Gb/s' is no InfiniBand rate, such as EDR or HDR100
  [2]
  $ clusterwright fabric build kns:2x2 --cut 2
  error: cutting 2 cables would split the fabric, which can spare 1
  [2]
  $ clusterwright fabric build cellia.yaml --radix 36
  error: a cluster file gives its own shape and speed, so change them there
  [2]
  $ clusterwright fabric build cellia.yaml --network eth
  error: cellia.yaml has a fabric on ib; name one with --network
  [2]
  $ clusterwright fabric build ncshare.yaml
  error: ncshare.yaml describes no fabric; give its InfiniBand network a 'fabric'
  [2]
  $ clusterwright render cellia.yaml -o config > /dev/null
  $ clusterwright fabric build cellia.yaml -o config
  error: 'config' holds the output of another command, which this would replace
  [2]

diff finds the faults of a trial, and exits 1:

  $ clusterwright fabric build cellia.yaml -o good > /dev/null
  $ clusterwright fabric diff cellia.yaml - < good/fabric.net
  no differences; 108 of 108 cables in place
  matched 0 nodes by GUID, 84 by name and 0 by cabling
  $ clusterwright fabric build cellia.yaml --cut 2 --lose 1 --seed 3 -o trial | grep -A3 trial.with
  Then, for a trial with seed 3:
    lost:             xbar-5-x
    cut:              router-0-3 port 3 to xbar-x-3 port 1
    cut:              router-3-4 port 3 to xbar-x-4 port 4
  $ clusterwright fabric diff cellia.yaml trial/fabric.net
  missing-switch: xbar-5-x was not found
    fix: check its power, and its 6 cables
  missing-cable: router-0-3 port 3 to xbar-x-3 port 1 has no link
    fix: fit the cable, or reseat both ends
  missing-cable: router-3-4 port 3 to xbar-x-4 port 4 has no link
    fix: fit the cable, or reseat both ends
  
  3 differences; 100 of 108 cables in place
  matched 0 nodes by GUID, 83 by name and 0 by cabling
  [1]

Switches that have their maker's name are told apart by GUID:

  $ sed -E 's/"node01 HCA-1"/"x"/; s/"node08 HCA-1"/"node01 mlx5_0"/; s/"x"/"node08 mlx5_0"/
  >   s/^Switch.*/& # "Infiniscale-IV Mellanox Technologies"/' good/fabric.net > real.net
  $ clusterwright fabric diff good/fabric.net real.net
  swapped: router-1-1 port 1 has the cable from node01 HCA-1, and router-0-0 port 1 that from node08 HCA-1
    fix: exchange the plugs in those two ports
  
  SWITCH      GUID                CALLS ITSELF
  router-0-0  0x0000000000200000  Infiniscale-IV Mellanox Technologies
  router-1-1  0x0000000000200007  Infiniscale-IV Mellanox Technologies
  
  1 difference; 106 of 108 cables in place
  matched 0 nodes by GUID, 36 by name and 48 by cabling
  [1]
  $ clusterwright fabric diff cellia.yaml real.net --json | jq -c '.differences[] | .kind, .found[0]'
  "swapped"
  {"from":{"name":"node01 HCA-1","kind":"host","port":1,"guid":"0x000000000010000f","description":"node01 mlx5_0"},"to":{"name":"router-1-1","kind":"switch","port":1,"guid":"0x0000000000200007","description":"Infiniscale-IV Mellanox Technologies"}}

A capture that cannot be read is no verdict on the cabling:

  $ head -n 100 good/fabric.net > short.net
  $ clusterwright fabric diff cellia.yaml short.net 2> /dev/null
  [2]

What is passed through to opensm.conf replaces ours:

  $ sed 's/^      radix: 8/&\n      lanes: 2\n      settings: {routing_engine: [nue, no_fallback], use_ucast_cache: true}/' cellia.yaml > own.yaml
  $ clusterwright render own.yaml -o config > /dev/null
  $ grep '^[a-z]' config/hosts/node02/etc/opensm/opensm.conf
  sm_priority 14
  event_plugin_name clusterwright
  event_plugin_options --clusterwright-vls=2
  nue_max_num_vls 2
  qos TRUE
  qos_sl2vl 0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0
  qos_high_limit 0
  qos_vlarb_high 0:0
  qos_vlarb_low 0:64,1:64
  routing_engine nue,no_fallback
  use_ucast_cache TRUE

Slurm gets the fabric's tree unless the site has other plans:

  $ topology() {
  >   sed "s|^slurm: {|&$1, |" cellia.yaml > changed.yaml
  >   clusterwright render changed.yaml -o config > /dev/null 2>&1 || echo refused
  >   echo $(cat config/common/etc/slurm/*.conf | grep -c ^SwitchName) $(grep ^TopologyPlugin config/common/etc/slurm/slurm.conf)
  > }
  $ topology 'defaults: clusterwright'
  7 TopologyPlugin=topology/tree
  $ topology 'settings: {TopologyPlugin: topology/default}'
  0 TopologyPlugin=topology/default
  $ topology 'settings: {SelectType: select/linear}'
  0
  $ topology 'defaults: slurm'
  0
  $ topology 'defaults: slurm, settings: {TopologyPlugin: topology/tree}'
  7 TopologyPlugin=topology/tree
  $ topology 'settings: {TopologyPlugin: topology/tree}, topology: [{SwitchName: all, Nodes: "node[01-36]"}]'
  1 TopologyPlugin=topology/tree
