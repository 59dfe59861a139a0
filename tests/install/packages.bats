#!/usr/bin/env bats
# The three packages, as dpkg, rpm and tar read them. clean-root/ installs the Debian one.
# shellcheck source=tests/install/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup_file() { make_packages 'DEB;RPM;TGZ'; }
setup() { cd "$BATS_FILE_TMPDIR" || return; }

# delivers_from PREFIX
delivers_from() {
  [[ -s $1/lib/clusterwright/libclusterwright.so && -x $1/lib/clusterwright/clusterwright-mpi-probe ]]
  run -0 --separate-stderr "$1/bin/clusterwright" deliver "$1/share/clusterwright/examples/ncshare.yaml" \
    -o "$BATS_TEST_TMPDIR/out" --no-lab --json
  [[ $(statuses_of model) == pass ]]
}

@test "the Debian package depends on libraries alone, suggests the lab, and runs no script" {
  [[ $(dpkg-deb --field ./*.deb Depends | sed 's/ ([^)]*)//g') == "libc6, libgcc-s1, zlib1g" ]]
  [[ -z $(dpkg-deb --field ./*.deb Recommends) ]]
  [[ $(dpkg-deb --field ./*.deb Suggests) == *opensm*slurmctld* ]]
  [[ $(dpkg-deb --ctrl-tarfile ./*.deb | tar -t | sort | xargs) == "./control ./md5sums" ]]
  dpkg-deb --extract ./*.deb deb
  [[ -s deb/usr/share/zsh/vendor-completions/_clusterwright && -s deb/usr/share/doc/clusterwright/notices/libfmt ]]
  delivers_from deb/usr
}

@test "the RPM needs no MPI and no glibc newer than Rocky 9's, and owns no folder of the system's" {
  run -0 rpm -qp --requires ./*.rpm
  [[ $output == *libz.so.1* && $output != *libmpi* ]]
  [[ $( (echo GLIBC_2.34 && grep -o 'GLIBC_[0-9.]\+' <<<"$output") | sort -V | tail -1) == GLIBC_2.34 ]]
  [[ $output != *libstdc++* && $(rpm -qp --suggests ./*.rpm) == *slurm-slurmctld* ]]
  run -1 grep -v clusterwright <<<"$(rpm -qpl ./*.rpm)"
  mkdir rpm
  rpm2archive - <./*.rpm | tar -xzC rpm
  delivers_from rpm/usr
}

@test "the tarball unpacks into one folder, and runs there" {
  mkdir tar
  tar -xzf ./*.tar.gz -C tar
  delivers_from tar/clusterwright-*
}
