  $ cd "$TESTDIR/../.."

The pages that are drawn from the declarations are current:

  $ clusterwright reference keys | diff - docs/reference/keys.md
  $ clusterwright reference diagnostics | diff - docs/reference/diagnostics.md
  $ clusterwright reference commands | diff - docs/reference/commands.md
  $ clusterwright reference limits | diff - docs/reference/limits.md
  $ clusterwright reference schema | diff - docs/cluster.schema.json

The include check can fail:

  $ mkdir -p "$CRAMTMP/src/model"
  $ printf '#include "lab/lab.h"\n#include <fstream>\n#include "text/text.h"\n' > "$CRAMTMP/src/model/a.h"
  $ scripts/check-includes "$PWD/build/folder-graph.txt" "$CRAMTMP/src"
  model/a.h:1: model may not use lab
  model/a.h:2: model takes values and returns values, so it may not include fstream
  [1]
