An input that is just past a limit is refused, and the message names the limit.
bench/limits-descriptions times the same refusals.

  $ . "$TESTDIR/../limits/descriptions.bash"
  $ for limit in $(limits); do
  >   said=$(past_$limit 2>&1)
  >   echo "$limit $?: $(refusal <<< "$said")"
  > done
