  $ check() {
  >   printf '%s\n' 'format: 1' 'name: c' 'roles: {controller: ctl}' "$@" \
  >     'nodes: {n: {hosts: "n[1-30]", cpu: {cores: 1}, memory: 1 GiB}}' > cluster.yaml
  >   clusterwright check --json cluster.yaml | jq -r '.diagnostics[] | select(.severity == "error") | "\(.message): \(.fix)"'
  > }

Slurm's own words, and its bare seconds, are pointed to ours:

  $ check 'accounts: {lab: {fairshare: 10}}' 'partitions: {p: {nodes: n, allow_accounts: lab, grace_time: 120}}'
  'fairshare' is not a key of 'accounts.lab': that is Slurm's word; here it goes under 'share'
  'allow_accounts' is not a key of 'partitions.p': that is Slurm's word; here it goes under 'access'
  '120' has no unit: write 120s for seconds, 120m for minutes, 120h for hours or 120d for days

An oversubscription may be a ratio:

  $ tree() {
  >   check 'partitions: {p: {nodes: n}}' \
  >     "networks: {ib: {type: infiniband, fabric: {topology: fat-tree, radix: 10, oversubscription: $1}}}"
  > }
  $ for ratio in 3:2 1.5 1; do tree $ratio && clusterwright render cluster.yaml -o out-$ratio > /dev/null 2>&1; done
  $ cmp out-{3:2,1.5}/common/etc/slurm/topology.conf
  $ cmp -s out-{3:2,1}/common/etc/slurm/topology.conf
  [1]
  $ tree 3:0
  '3:0' is not a ratio: write one such as 3:2, or 1.5
