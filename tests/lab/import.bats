#!/usr/bin/env bats
# An imported site is the same site to real Slurm.
# shellcheck source=tests/lab/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
lab=import-$lab

campus=$BATS_TEST_DIRNAME/../sites/campus
shared=$BATS_TEST_DIRNAME/../../../shared/data/slurm-configs

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  release=$(slurmd -V | grep -oE '[0-9]+\.[0-9]+' | head -1)
}

teardown() {
  down
  lab=$lab-b down
}

import() { clusterwright import slurm --slurm-version "$release" "$@"; }

# flattened FILE DIR: the file with its includes in place, since the lab's overlay follows none.
flattened() {
  local line path
  while IFS= read -r line || [[ -n $line ]]; do
    if [[ ${line,,} == include\ * ]]; then
      path=${line#* }
      flattened "$2/${path#/etc/slurm/}" "$2"
    else
      printf '%s\n' "$line"
    fi
  done < "$1"
}

# original SITE SPEC: the rendered tree with the site's own files in place of ours, in ./original.
original() {
  local file
  rm -rf original
  clusterwright render "$2" -o original > /dev/null 2>&1
  for file in slurm.conf gres.conf topology.conf; do
    [[ ! -e $1/$file ]] || flattened "$1/$file" "$1" > "original/common/etc/slurm/$file"
  done
}

# What scontrol shows, less the times and loads of the moment.
shown() {
  as root sh -c 'scontrol show config; scontrol --all --future show node; scontrol --all show partition; scontrol show topology' 2> /dev/null |
    grep -vE '^(Configuration data as of|BOOT_TIME|HASH_VAL)' |
    sed -E 's/(BootTime|SlurmdStartTime|LastBusyTime|CPULoad|FreeMem)=[^ ]*//g; s/\[[a-z]+@[^]]*\]//'
}

# agree SITE SPEC [LAB_OPTION...]: boots the site's own files and our rendering side by side.
agree() {
  original "$1" "$2"
  lab=$lab-b up "$2" --from original "${@:3}" > original.log 2>&1 &
  local booting=$!
  up "$2" "${@:3}" > ours.log 2>&1 || { tail ours.log && false; }
  wait "$booting" || { tail original.log && false; }
  diff <(lab=$lab-b shown) <(shown)
  [[ $(shown | grep -c ^NodeName=) == "$(clusterwright check "$2" --json | jq .summary.nodes)" ]]
}

# The database, less the lab's own users.
accounts() {
  local columns=Fairshare,QOS,DefaultQOS,GrpTRES,GrpJobs,MaxTRES,MaxJobs,MaxSubmit,MaxWall
  as root sh -c "sacctmgr -nP show qos
    sacctmgr -nP show account withcoord
    sacctmgr -nP show user
    sacctmgr -nP show association format=Account,User,Partition,ParentName,$columns" |
    grep -vE 'lab-|^[^|]*\|root\||^root\|' | sort
}

@test "our own site is the same to Slurm, with its accounts, and passes the lab's checks" {
  import "$campus/slurm.conf" --accounts "$campus/accounts.sh" -o site.yaml
  agree "$campus" site.yaml
  clusterwright lab check site.yaml --name "$lab" --only database,gpus,accounting
}

@test "sacctmgr's commands, dump and tables each give the database that the commands make" {
  import "$campus/slurm.conf" --accounts "$campus/accounts.sh" -o commands.yaml
  clusterwright render commands.yaml -o original > /dev/null
  # The site's own script takes the place of ours. Its limits on GPUs must wait for slurmctld.
  cat > original/roles/accounting/etc/slurm/accounting.sh << END
if [ "\$1" = before ]; then
  sacctmgr -i add cluster campus
  $(grep -v gres/ "$campus/accounts.sh")
else
  until sacctmgr -nP show tres | grep -q a100; do sleep 0.2; done
  $(grep gres/ "$campus/accounts.sh")
fi
END
  lab=$lab-b up commands.yaml --from original --max-nodes 1
  up commands.yaml --max-nodes 1
  diff <(lab=$lab-b accounts) <(accounts)

  theirs() { lab=$lab-b as root sh -c "$1" 2> /dev/null | grep -vE "lab-|^User - 'root'|^campus\|[^|]*\|root\||^root\|[a-z]+\|Admin"; }
  theirs 'sacctmgr dump campus File=/var/tmp/dump > /dev/null && cat /var/tmp/dump' > dump.cfg
  theirs 'sacctmgr -P show qos' > qos.txt
  theirs 'sacctmgr -P show association tree; sacctmgr -P show account withcoord; sacctmgr -P show user' > tables.txt
  for file in dump.cfg tables.txt; do
    import "$campus/slurm.conf" --accounts "$file" --accounts qos.txt -o - | diff commands.yaml -
  done
}

@test "what scontrol shows imports to a cluster that shows the same" {
  import "$campus/slurm.conf" -o site.yaml
  lab=$lab-b up site.yaml
  lab=$lab-b as root sh -c 'scontrol show config; scontrol show node; scontrol --oneliner show partition' > shown.txt
  clusterwright import slurm shown.txt "$campus/topology.conf" -o shown.yaml
  up shown.yaml
  # scontrol shows a set's members and not the set, and a drained node's state is of the moment.
  lasting() { shown | sed '/NodeSets=/d; /Reason=/d; s/+DRAIN//'; }
  diff <(lab=$lab-b lasting) <(lasting)
}

@test "the examples' renderings are the same to Slurm after an import" {
  for name in ncshare ganesha; do
    clusterwright render "$examples/$name.yaml" --slurm-version "$release" -o "$name" 2> /dev/null
    clusterwright import slurm "$name/common/etc/slurm/slurm.conf" -o "$name.yaml"
    agree "$name/common/etc/slurm" "$name.yaml" --max-nodes 2
    teardown
  done
}

# mended SITE: a copy in ./site. If Slurm would stop on it, it gets the two keys that a fragment
# lacks, and loses those that have been retired.
mended() {
  local retired='AccountingStoreJobComment|CacheGroups|CgroupReleaseAgentDir|DefaultStorage.*|FrontendName'
  retired+='|FastSchedule|JobCheckpointDir|MemLimitEnforce|SallocDefaultCommand|TaskPluginParam'
  rm -rf site site.yaml
  cp -r --no-preserve=mode "$1" site
  grep -qi '^ClusterName' site/*.conf || printf '\nClusterName=cluster\n' >> site/slurm.conf
  grep -qiE '^(SlurmctldHost|ControlMachine)' site/*.conf || printf '\nSlurmctldHost=head\n' >> site/slurm.conf
  import site -o - | clusterwright check /dev/stdin &> /dev/null && return
  sed -i -E 's|^DefaultStorageType=|AccountingStorageType=accounting_storage/|' site/*.conf
  sed -i -E "/^($retired)=/Id" site/*.conf
  ((${release/./} < 2311)) || sed -i 's|cons_res|cons_tres|; /^ConstrainKmem/d' site/*.conf
  ((${release/./} < 2511)) || sed -i 's/ QOS=student//' site/*.conf
}

@test "each shared site that Slurm can load is the same to it after an import" {
  [[ -d $shared ]] || skip "../shared is not here"
  for conf in "$shared"/${SITES:-*}/slurm.conf; do
    echo "== $conf"
    mended "${conf%/*}"
    import site/slurm.conf -o site.yaml
    case $conf in
      # A partition has nodes that do not exist, and Slurm stops on that.
      */romxero-hotep/* | */stanford-power9/*) run -1 clusterwright check site.yaml ;;
      # It has no partition, and 22.05 stops on that.
      */romxero-griz/*) if [[ $release == 22.05 ]]; then run -1 clusterwright check site.yaml; else agree site site.yaml; fi ;;
      *) agree site site.yaml --max-nodes 1 ;;
    esac
    teardown
  done
}
