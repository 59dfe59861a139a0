#!/usr/bin/env bats
# The rendered playbook before Ansible's own tools, and its scripts in a copy of this machine's /etc.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export HOME=$PWD LC_ALL=C.UTF-8
}

# A host is a mount and network namespace whose /etc and /var/lib are its own, and last between calls.
on_host() {
  mkdir -p host/{etc,work,lib/clusterwright}
  # shellcheck disable=SC2016
  unshare --mount --net sh -ec '
    mount -t overlay overlay -o lowerdir=/etc,upperdir=host/etc,workdir=host/work /etc
    mount --bind host/lib /var/lib
    mount -t tmpfs tmpfs /run
    exec "$@"' host "$@" </dev/null 2>&1 | cat
  return "${PIPESTATUS[0]}"
}
files() { on_host python3 -B tree/ansible/scripts/files.py --host "$@"; }
renders() { clusterwright render "$1" -o tree &>/dev/null; }
sshd_check='mkdir -p /run/sshd && sshd -t'

@test "every example's playbook passes Ansible's syntax check and its linter" {
  for example in "$examples"/*.yaml; do
    rm -rf tree
    renders "$example"
    (cd tree/ansible && ansible-playbook --syntax-check site.yml patch.yml && ansible-lint --offline --strict) </dev/null 2>&1 | cat
    [[ ${PIPESTATUS[0]} == 0 ]]
  done
}

@test "Ansible reads the inventory as the file means it, and every need has packages" {
  renders "$examples/pku.yaml"
  value() { (cd tree/ansible && ansible "$1" -m debug -a "var=$2" --one-line </dev/null | sed 's/^[^{]*//' | jq -r ".[\"$2\"]"); }
  [[ $(value gpu04 cluster_host_packages | jq 'contains(["nvidia-fabricmanager", "slurm-slurmd", "lustre-client"])') == true ]]
  [[ $(value hm12 cluster_host_packages) != *nvidia* ]]
  [[ $(value db01 cluster_host_units.database) == "mariadb slurmdbd" ]]
  [[ $(value home01 group_names) != *part_slurm* && $(<tree/ansible/inventory.ini) != *pfs* ]]
}

@test "Debian has each package that we expect of it" {
  # These come from their makers.
  mapfile -t names < <(awk -F'\t' '$3 == "debian" && $5 != "-" && $1 !~ /^(nv|gpu|amd|lustre|beegfs|apptainer)/ { print $5 }' "$root/data/packages.tsv" | tr ' ' '\n')
  ((${#names[@]} > 30))
  for name in "${names[@]}"; do echo "$name"; done | sort -u >expected
  apt-cache show --no-all-versions "${names[@]}" | sed -n 's/^Package: //p' | sort -u | diff expected -
}

@test "a file that its real program refuses never goes live" {
  renders "$examples/cui.yaml"
  conf=/etc/ssh/sshd_config.d/00-cluster.conf
  files cui1 install access --check "$sshd_check"
  echo "PermitRootLogin perhaps" >>"tree/roles/login$conf"
  run -1 files cui1 install access --check "$sshd_check"
  [[ $output == *"nothing was changed"*perhaps* ]]
  run ! grep perhaps "host$conf"

  files cui1 install firewall --check 'nft -c -f /etc/nftables/cluster.nft'
  sed -i 's/policy drop/policy dorp/' tree/roles/login/etc/nftables/cluster.nft
  run -1 files cui1 install firewall --check 'nft -c -f /etc/nftables/cluster.nft'

  clusterwright render "$examples/cui.yaml" -o tree --slurm-version "$(slurmd -V | grep -oP '\d+\.\d+')" &>/dev/null
  slurm_check="sh slurm_files/files/check.sh $(slurmd -V | grep -oP '\d+\.\d+') cui-cpu001"
  files cui-cpu001 install slurm --check "$slurm_check"
  echo SelectType=select/best >>tree/common/etc/slurm/slurm.conf
  run -1 files cui-cpu001 install slurm --check "$slurm_check"
  [[ $output == *select/best* ]]
}

@test "what is replaced is kept, comes back if the daemon fails, and returns when ours is dropped" {
  renders "$examples/cui.yaml"
  run -1 files cui1 install access --then '! grep -q Clusterwright /etc/pam.d/sshd || { echo "it died" >&2; exit 1; }'
  [[ $output == *"it died; the old files are back"* ]]
  cmp /etc/pam.d/sshd host/etc/pam.d/sshd
  [[ ! -e host/etc/ssh/cluster-banner ]]

  files cui1 install access
  [[ -z $(files cui1 install access --then 'echo restarted') && $(stat -c %a host/etc/clusterwright/projects) == 600 ]]
  sed '/^  projects:/,+1d' "$examples/cui.yaml" >cluster.yaml
  renders cluster.yaml
  files cui1 install access
  cmp /etc/pam.d/sshd host/etc/pam.d/sshd
  grep -rq airframe host/lib/clusterwright/replaced
}

@test "a run that dies before the daemon is told is finished by the next" {
  renders "$examples/cui.yaml"
  # shellcheck disable=SC2016
  run ! files cui1 install time --then 'kill -KILL $PPID'
  [[ $(files cui1 install time --then true) == "applied time" ]]
  [[ -z $(files cui1 install time --then true) ]]
}

@test "the MUNGE key is made once, is never logged, and is not replaced by another" {
  renders "$clusters/accounts.yaml"
  mkdir bin
  printf '#!/bin/sh\necho ActiveState=active\n' >bin/systemctl
  chmod +x bin/systemctl
  play() { PATH=$PWD/bin:$PATH on_host env --chdir=tree/ansible ansible-playbook site.yml -vvv --connection local --limit ctl --tags munge; }
  on_host rm -f /etc/munge/munge.key
  play >first.log
  kept=.local/state/clusterwright/accounts/secrets/munge.key.base64
  [[ $(base64 -w 0 host/etc/munge/munge.key) == "$(<$kept)" && $(stat -c %a $kept) == 600 ]]
  play >second.log
  grep 'changed=0 .*failed=0' second.log
  [[ $(grep -rlF "$(head -c 40 $kept)" .) == "./$kept" ]]

  echo sesame >password
  export ANSIBLE_VAULT_PASSWORD_FILE=$PWD/password
  ansible-vault encrypt $kept </dev/null 2>&1 | cat
  grep -q ANSIBLE_VAULT $kept
  play | grep 'changed=0 .*failed=0'

  cp host/etc/munge/munge.key key
  on_host touch /etc/slurm/slurm.conf
  head -c 128 /dev/urandom | base64 -w 0 >$kept
  run ! play
  [[ $output == *"is not the key that ctl uses"* ]]
  cmp key host/etc/munge/munge.key
}

@test "a bond goes when our file drops it, and another tool's stays" {
  renders "$clusters/networks.yaml"
  mkdir bin
  printf '#!/bin/sh\n! [ -e %q/refuse ] || { rm %q/refuse; exit 1; }\n' "$PWD" "$PWD" >bin/netplan
  chmod +x bin/netplan
  # Prints the bonds that are left. Veths stand in for them, so that no driver is loaded.
  applies() {
    # shellcheck disable=SC2016
    PATH=$PWD/bin:$PATH on_host sh -c '
      mount -t sysfs sysfs /sys
      for bond in bond0 bond7; do ip link add $bond type veth; done
      python3 -B tree/ansible/scripts/files.py --host n2 install network --then "sh network/files/apply.sh" >log 2>&1
      cd /sys/class/net && echo bond*'
  }
  touch refuse
  [[ $(applies) == bond7 && $(<log) == *"the old files are back"* ]]
  [[ $(applies) == "bond0 bond7" ]]
  sed -i '/^  bonds:/,$d' tree/hosts/n2/etc/netplan/60-cluster.yaml
  [[ $(applies) == bond7 && $(<log) == *"applied network"* ]]
}
