#!/usr/bin/env bats
# The Debian package in a new Debian 12, which has nothing of this machine's. It needs root and
# Debian's mirror. The tests run in order, and each adds to the root.
# shellcheck source=tests/install/helpers.bash
source "$BATS_TEST_DIRNAME/../helpers.bash"

debian=$BATS_FILE_TMPDIR/debian
ncshare=/usr/share/clusterwright/examples/ncshare.yaml
essential=(slurmctld slurmd slurmdbd slurm-client munge mariadb-server mariadb-client iproute2 mount)

# inside COMMAND...: the root is moved onto /, since a lab cannot switch away from a mere chroot.
inside() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  unshare --mount --pid --fork --ipc --uts sh -ec '
    mount --bind "$0" "$0"
    cd "$0"
    mount -t proc proc proc
    mount -t sysfs -o ro sysfs sys
    mount -t devpts -o newinstance devpts dev/pts
    mount --move . /
    chroot . env -i --chdir=/tmp PATH=/usr/sbin:/usr/bin HOME=/root "$@"' "$debian" "$@" 3>&-
}

enabled_units() { find "$debian/etc/systemd/system" -type l | sort; }

setup_file() {
  make_packages DEB
  unshare --mount mmdebstrap --quiet --mode=root --variant=apt --dpkgopt=force-unsafe-io bookworm "$debian"
  enabled_units >"$BATS_FILE_TMPDIR/units"
  cp "$BATS_FILE_TMPDIR"/*.deb "$debian/tmp/clusterwright.deb"
  inside dpkg --install clusterwright.deb
}

@test "with its dependencies alone, an example is delivered without a lab" {
  run -0 --separate-stderr inside clusterwright deliver "$ncshare" -o no-lab --no-lab --json
  [[ $(statuses_of model) == pass ]]
  [[ -s $debian/tmp/no-lab/index.html ]]
}

@test "what a lab lacks is named, with its package" {
  run -0 --separate-stderr inside clusterwright deliver "$ncshare" -o lacking --json
  [[ $(statuses_of lab) == not-run ]]
  packages="(packages ${essential[*]})"
  lab_findings | grep -qF "$packages"
  run -2 inside clusterwright lab up "$ncshare"
  [[ $output == *"$packages"* ]]
  run -2 inside clusterwright doctor "$ncshare"
  [[ $output == *"(package slurm-client)"* ]]
}

@test "those packages are enough for a lab, where the probe without its MPI fails nothing" {
  inside clusterwright-deps --as-root "${essential[@]}"
  inside clusterwright init small.yaml
  run -0 --separate-stderr inside clusterwright deliver small.yaml -o no-mpi --json
  lab_findings | grep '^not-run: .* runs MPI across nodes: .*openmpi-bin'
  [[ $(statuses_of lab) == "not-run pass" ]]
}

@test "with the lab's packages, which start no server, every check of NCShare passes" {
  # Debian has no Apptainer, so this is the one from conda-forge that `./run deps` installs.
  mkdir -p "$debian/usr/local/lib/clusterwright"
  cp -a /usr/local/lib/clusterwright/apptainer "$debian/usr/local/lib/clusterwright"
  inside clusterwright-deps lab mpi nfs login
  [[ $(enabled_units) == "$(<"$BATS_FILE_TMPDIR/units")" ]]

  run --separate-stderr inside clusterwright deliver "$ncshare" -o whole --require-lab --json
  lab_findings
  ((status == 0))
  [[ $(statuses_of lab) == pass ]]
  lab_findings | grep -q 'runs MPI across nodes'
}

@test "removing the package leaves nothing of it" {
  inside dpkg --purge clusterwright
  [[ -z $(find "$debian"/{etc,usr,var} -path "$debian/usr/local" -prune -o -name '*clusterwright*' -print) ]]
}
