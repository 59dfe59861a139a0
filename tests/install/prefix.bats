#!/usr/bin/env bats
# A clone is built, installed and deleted, and an ordinary user delivers with what is left.
# shellcheck source=tests/install/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# build_clone OPTION...: with the flags of build/, so that ccache has every object.
build_clone() {
  cmake -S "$clone" -B "$clone/build" -G Ninja -DCW_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@"
  CCACHE_BASEDIR=$clone cmake --build "$clone/build" -j "$(nproc)"
}

setup_file() {
  top=$(mktemp -d /tmp/install.XXXX)
  export top clone=$top/clone bare=$top/bare whole="$top/moved to/a prefix"
  chmod 755 "$top"

  # The working tree, and not its last commit, is what build/ was made from.
  git init -q --bare "$top/origin.git"
  local git=(git --git-dir="$top/origin.git" --work-tree="$root" -c user.name=test -c user.email=test@example.org)
  "${git[@]}" add --all
  "${git[@]}" commit -qm "The working tree"
  git clone -q "file://$top/origin.git" "$clone"

  build_clone -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON -DCMAKE_IGNORE_PATH=/usr/include/infiniband >"$top/bare.log"
  cmake --install "$clone/build" --prefix "$bare"

  build_clone -UCMAKE_DISABLE_FIND_PACKAGE_MPI -UCMAKE_IGNORE_PATH
  DESTDIR=$top/stage cmake --install "$clone/build" --prefix /opt/clusterwright
  mkdir "${whole%/*}"
  mv "$top/stage/opt/clusterwright" "$whole"
  rm -rf "$clone" "$top/origin.git"

  # A lab mostly waits, so the two run side by side.
  mkdir -m 777 "$top/home"
  cp "$BATS_TEST_DIRNAME/small.yaml" "$top/home"
  cd "$top/home" || return
  as_user "$bare/bin/clusterwright" deliver small.yaml -o bare --json >bare.json &
  as_user "$whole/bin/clusterwright" deliver small.yaml -o whole --json >whole.json
  wait $!
}
teardown_file() { rm -rf "$top"; }
setup() { cd "$top/home" || return; }

as_user() {
  local ordinary=()
  ((EUID != 0)) || ordinary=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  "${ordinary[@]}" env -i "HOME=$top/home" PATH=/usr/bin:/bin "$@" 3>&-
}

@test "an installed example is delivered, through a link to the program" {
  ln -s "$whole/bin/clusterwright" linked
  run -0 --separate-stderr as_user ./linked deliver "$whole/share/clusterwright/examples/ncshare.yaml" -o out --no-lab --json
  [[ $(statuses_of model) == pass ]]
  [[ -s out/index.html ]]
}

@test "the lab finds the probe and the plugin under a prefix that has moved" {
  run -0 cat whole.json
  lab_findings | grep '^pass: all runs MPI across nodes'
  lab_findings | grep '^pass: .*routed by clusterwright'
}

@test "without MPI and OpenSM's headers the rest builds and works, and names their packages" {
  [[ ! -e $bare/lib ]]
  grep 'probe is left out.*libopenmpi-dev' "$top/bare.log"
  grep 'plugin is left out.*libopensm-dev' "$top/bare.log"
  run -0 cat bare.json
  [[ $(statuses_of lab) == "not-run pass" ]]
  lab_findings | grep '^not-run: all runs MPI across nodes: .*libopenmpi-dev'
  lab_findings | grep '^not-run: .*libopensm-dev'
}

@test "nothing installed names the checkout, and all of it can be read by anyone" {
  run -1 grep -rlF "$clone" "$whole" "$bare"
  [[ -z $(find "$whole" ! -perm -o=r) ]]
}

@test "the program and the plugin load only libraries that every Linux has" {
  run -0 readelf --dynamic "$whole/bin/clusterwright" "$whole/lib/clusterwright/libclusterwright.so"
  run -1 grep -vE '\[(ld-linux|libc\.|libm\.|libgcc_s\.|libz\.)' <<<"$(grep NEEDED <<<"$output")"
}

@test "man finds the pages from PATH alone, and bash loads the completion" {
  run -0 as_user env "PATH=$whole/bin:/usr/bin" man clusterwright-deliver
  [[ $output == *--require-lab* ]]
  run -0 as_user env "PATH=$whole/bin:/usr/bin" man clusterwright-deps
  # shellcheck disable=SC2016  # The inner shell expands $0.
  run -0 bash -c 'source "$0" && complete -p clusterwright' "$whole/share/bash-completion/completions/clusterwright"
  grep '^#compdef clusterwright' "$whole/share/zsh/site-functions/_clusterwright"
  grep -q '^complete .*clusterwright' "$whole/share/fish/vendor_completions.d/clusterwright.fish"
}

@test "the schemas, the manual and the probe's source are installed as they are" {
  for schema in "$root"/docs/*.schema.json; do cmp "$schema" "$whole/share/clusterwright/${schema##*/}"; done
  cmp "$root/probe/mpi_probe.cpp" "$whole/share/clusterwright/mpi_probe.cpp"
  diff -r "$root/docs" "$whole/share/doc/clusterwright/docs"
}

@test "every sample that a command in the manual reads is installed" {
  run -0 grep -rhE '^(\$|cp|clusterwright) .*tests/' "$root/README.md" "$root/docs" --include='*.md'
  while read -r sample; do
    compgen -G "$whole/share/clusterwright/$sample"
  done < <(grep -oE 'tests/[^ ;]+' <<<"$output")
}

@test "clusterwright-deps names a group's packages, and refuses a group that it lacks" {
  run -0 as_user "$whole/bin/clusterwright-deps" --list deploy
  [[ $output == $'ansible-core\nopenssh-client' ]]
  run -2 as_user "$whole/bin/clusterwright-deps" slurm
  [[ $output == "There is no group 'slurm'; choose from: labs "* ]]
}
