#!/usr/bin/env bats
# scripts/run-docs passes a true page, and fails each kind of false one.
bats_require_minimum_version 1.5.0

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# block MARK LANGUAGE LINE...
block() { printf '%s\n' ${1:+"<!-- $1 -->"} "\`\`\`$2" "${@:3}" '```' >>page.md; }
run_docs() { "$BATS_TEST_DIRNAME/../../scripts/run-docs" page.md; }

fails_with() {
  run -1 run_docs
  [[ $output == *"$1"* ]]
  rm page.md
}

@test "a true page passes, with its files, in order, and with what it does not run" {
  printf '%s\n' '# A page' '## The "first" step' '[up](#the-first-step), [again](page.md#a-page)' >page.md
  block 'save as: a' text one two
  block 'append to: a' text 'three  3'
  block '' sh 'name=a' "test -f \\" "  \$name" 'false    # exits 1'
  block '' console '$ cat a' one ... 'th... 3'
  block 'not run: it has no machines' sh 'false' 'sudo clusterwright deploy absent.yaml --plan | cat'
  block "not run \`false\`: it fails" sh 'false' 'true'
  run -0 run_docs
  [[ $output == "ok   page.md: 5 run, 3 not run"* ]]
}

@test "a wrong exit status fails, at its line" {
  block '' sh true 'clusterwright check absent.yaml | cat'
  fails_with 'page.md:3: clusterwright check absent.yaml | cat'
  block '' sh 'true    # exits 1'
  fails_with 'it exits 0, not 1'
  block '' sh 'exit 0' true
  fails_with 'ended before this command did'
  block '' sh 'sudo true'
  fails_with "must be marked 'not run'"
}

@test "output that is not printed fails" {
  for shown in '1 2 4' '1 3' '2 3' '3 ... 1' '... 2'; do
    # shellcheck disable=SC2086  # Each word is a line.
    block '' console '$ seq 3' $shown
    fails_with 'does not print what is shown'
  done
}

@test "a command that is not run must still get past the parser" {
  for words in 'deplo a.yaml' 'deploy' 'deploy a.yaml --pln' 'deploy a.yaml b.yaml' 'deploy a.yaml --only al'; do
    block 'not run: it has no machines' sh "true | clusterwright $words"
    fails_with 'the program refuses its arguments'
  done
}

@test "a broken link, a broken anchor and a misspelt mark fail" {
  echo '![a picture](absent.png)' >page.md
  fails_with 'page.md:1: there is no absent.png'
  echo '<img src="absent.png" width="9">' >page.md
  fails_with 'there is no absent.png'
  block '' text '# Not a heading'
  echo '[there](#not-a-heading)' >>page.md
  fails_with 'page.md:4: page.md has no heading #not-a-heading'
  block 'not ran: why' sh true
  fails_with 'means nothing'
}
