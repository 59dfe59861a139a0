  $ cd "$TESTDIR/../compatibility/format-1"

A user whom a group bars is told whom to ask:

  $ clusterwright explain ncshare.yaml --user researcher --json -- -p gpu --gpus=1 | jq -r '.diagnostics[].fix'
  ask your institution's NCShare representative to be added to gpu-users

Counts of GPUs too large to add up are too many, and do not wrap round to none:

  $ clusterwright explain every-key.yaml --json -- -p gpu --gpus=fg:9223372036854775807,fh:9223372036854775807 | jq -r '.outcome, .reason'
  rejected
  partition 'gpu' allows 6 GPUs for a user, and the job needs 9,223,372,036,854,775,807 GPUs
