# Shared by the tests of installing. They use the finished build in build/, and change nothing in it.
bats_require_minimum_version 1.5.0

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export root

# make_packages KIND: puts that kind of package, or several, in the test file's folder.
make_packages() { cpack --config "$root/build/CPackConfig.cmake" -G "$1" -B "$BATS_FILE_TMPDIR"; }

# statuses_of ORIGIN: the distinct statuses of that origin's checks, in the JSON of the last `run`.
# shellcheck disable=SC2154  # `run` sets $output.
statuses_of() { jq -r --arg origin "$1" '[.checks[] | select(.origin == $origin) | .status] | unique | join(" ")' <<<"$output"; }

# lab_findings: a line for each of the lab's checks in that JSON.
lab_findings() { jq -r '.checks[] | select(.origin == "lab") | "\(.status): \(.name): \(.detail)"' <<<"$output"; }
