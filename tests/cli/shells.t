groff has no complaint of any man page, and an example can be copied from one:

  $ clusterwright reference man -o man1
  man1: \d\d written, 0 unchanged, 0 removed (re)
  $ groff -man -ww -Tutf8 -z man1/*.1
  $ MANWIDTH=80 man --warnings -l man1/clusterwright-fabric-route.1 | sed -n '/^SYNOPSIS/,/^$/p;/^EXAMPLES/,/^$/p'
  SYNOPSIS
         clusterwright fabric route [OPTION...] TOPOLOGY
  
  EXAMPLES
         clusterwright fabric route fabric.topo --lft fabric.lfts
  

Each shell completes commands, options and their values as Tab is pressed:

  $ touch cluster.yaml configured.txt
  $ mkdir config
  $ for shell in bash zsh fish; do clusterwright reference completion $shell > $shell; done
  $ keys() {
  >   printf 'clusterwright %b\n' 'fab\trou\t' 'render clu\t--out\tconf\t' 'usage --by p\t' 'usage --by=u\t' \
  >     'doctor --only daemons,cl\t' 'reference completion z\t' 'help doc\t' 'lab down --na\t'
  > }
  $ typed_in() {
  >   { echo "$2; clusterwright() { echo; echo \"ran:\" \"\$@\"; }"; keys; echo exit; } |
  >     TERM=dumb timeout 60 script -qc "$1" /dev/null | tr -d '\r' | grep -a '^ran:'
  > }
  $ typed_in 'HISTFILE= bash --norc -i' '. ./bash'
  ran: fabric route
  ran: render cluster.yaml --output config/
  ran: usage --by partition
  ran: usage --by=user
  ran: doctor --only daemons,clocks
  ran: reference completion zsh
  ran: help doctor
  ran: lab down --name
  $ mkdir functions && cp zsh functions/_clusterwright
  $ typed_in 'zsh -fi' 'fpath+=$PWD/functions; autoload compinit; compinit -uD'
  ran: fabric route
  ran: render cluster.yaml --output=config
  ran: usage --by partition
  ran: usage --by=user
  ran: doctor --only daemons,clocks
  ran: reference completion zsh
  ran: help doctor
  ran: lab down --name
  $ export HOME=$PWD
  $ for line in fab 'fabric rou' 'render clu' 'render --outp' 'render -o conf' 'usage --by p' 'reference completion z'; do
  >   fish --no-config -c 'source fish; complete -C "clusterwright $argv"' "$line" | cut -f1
  > done
  fabric
  route
  cluster.yaml
  --output
  config/
  partition
  zsh
