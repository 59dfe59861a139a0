# shellcheck shell=bash
# Each past_NAME gives `clusterwright` an input that is just past one limit, in the current directory.

limits() { compgen -A function past_ | sed 's/^past_//'; }

# The message of the first error in the program's output.
refusal() { sed -n '/error: /{s/.*error: //p;q}'; }

# lines COUNT TEXT: that many copies, with each %d as the copy's number.
lines() {
  awk -v count="$1" -v text="$2" 'BEGIN {
    parts = split(text, part, "%d")
    for (i = 1; i <= count; i++) {
      for (p = 1; p < parts; p++) printf "%s%d", part[p], i
      print part[parts]
    }
  }'
}

# filler BYTES CHARACTER
filler() { head -c "$1" /dev/zero | tr '\0' "$2"; }

node='cpu: {cores: 1}, memory: 1 GiB'
nodes="nodes: {n: {hosts: n1, $node}}"
partitions='partitions: {p: {nodes: all}}'

# Each of these takes the rest of its file from standard input.
check_bare() {
  { echo $'format: 1\nname: c' && cat; } >cluster.yaml
  clusterwright check cluster.yaml
}
check() { check_bare < <(echo "$nodes" && echo "$partitions" && cat); }
import() {
  { echo $'ClusterName=c\nNodeName=n0' && cat; } >slurm.conf
  clusterwright import slurm slurm.conf -o - "$@"
}
import_accounts() {
  cat >accounts
  import --accounts accounts </dev/null
}

# entries COUNT PATH [NAME]: a mapping of that many empty values, under keys such as "a b".
entries() {
  local indent='' key
  for key in $2; do
    echo "$indent$key:"
    indent+=' '
  done
  lines "$1" "$indent${3:-x%d}: {}"
}

past_cluster_size() { check < <(filler $((8 << 20)) '#'); }
past_cluster_depth() { check < <(printf 'guide: ' && filler 1000000 '['); }
past_cluster_values() { check < <(printf 'guide: [' && lines 1000000 x,); }
past_cluster_text() { check < <(echo "guide: [&a $(filler $((1 << 20)) x)" && lines 16 ' ,*a'); }
past_cluster_hosts() { check <<<'roles: {login: "l[1-100000]"}'; }
past_cluster_listed_hosts() { check <<<'node_sets: {s: {nodes: "n[0-1000000]"}}'; }
past_cluster_host_name() { check <<<"roles: {login: $(filler 64 x)}"; }
past_cluster_name() { check <<<"groups: {$(filler 65 x): {}}"; }
past_cluster_users() { check < <(entries 100001 users); }
past_cluster_account_depth() {
  check < <(echo 'accounts: {a0: {}' && seq 32 | awk '{ print " ,a" $1 ": {parent: a" $1 - 1 "}" }' && echo ' }')
}
past_cluster_qos() { check < <(entries 10001 qos); }
past_cluster_partitions() { check_bare < <(echo "$nodes" && entries 501 partitions); }
past_cluster_networks() { check < <(entries 17 networks); }
past_cluster_devices() { check <<<'mpi: {adapters: "mlx5_[0-31], other"}'; }
past_cluster_outside_networks() { check < <(entries 1001 'access networks'); }
past_cluster_file_systems() { check < <(entries 1001 'storage file_systems'); }
past_cluster_parts() { check < <(entries 501 'catalogue gpus'); }
past_cluster_compilers() { check < <(entries 65 'software compilers'); }
past_cluster_applications() { check < <(entries 5001 'software applications'); }
past_cluster_job_classes() { check < <(entries 201 'workload classes'); }
past_cluster_criteria() { check < <(entries 1001 'acceptance criteria stream'); }
past_cluster_settings() { check < <(entries 501 'slurm settings'); }

past_site_size() { import < <(filler $((64 << 20)) '\n'); }
past_site_lines() { import < <(filler 2000000 '\n'); }
past_site_line() { import < <(filler $((5 << 20)) x); }
past_site_continued_line() { import < <(lines 70 "$(filler 65536 x)\\\\"); }
past_site_keys_on_a_line() { import < <(lines 201 'k%d=1' | paste -sd ' '); }
past_site_keys() { import < <(lines 501 'k%d=1'); }
past_site_include_depth() {
  seq 17 | awk '{ print "Include deep" $1 + 1 > "deep" $1 }'
  import <<<'Include deep1'
}
past_site_included_files() {
  : >empty
  import < <(lines 10001 'Include empty')
}
past_site_nodes() { import <<<'NodeName=n[1-100000]'; }
past_site_partitions() { import < <(lines 501 'PartitionName=p%d'); }
past_site_hosts_in_partitions() { import < <(lines 101 'PartitionName=p%d Nodes=n[%d-100000]'); }
past_site_hosts_in_gres() {
  mkdir -p gres && lines 101 'Name=gpu File=/dev/nvidia%d' >gres/gres.conf
  echo 'NodeName=n[1-100000] Gres=gpu:1' >gres/slurm.conf
  clusterwright import slurm gres -o -
}
past_site_lines_of_accounts() { import_accounts < <(lines 500001 'User - u%d'); }
past_site_associations() {
  import_accounts <<<"add user $(lines 1000 u%d | paste -sd,) account=$(lines 501 a%d | paste -sd,)"
}
past_site_users() { import_accounts < <(lines 100001 'User - u%d'); }
past_site_qos() { import_accounts < <(lines 10001 'QOS - q%d'); }

past_script_size() {
  printf '%s\n' 'format: 1' 'name: c' "$nodes" "$partitions" >cluster.yaml
  { echo '#!/bin/sh' && filler $((4 << 20)) '\n'; } >job.sh
  clusterwright explain cluster.yaml job.sh
}
