#include "generate/fabric/files.h"

#include "fabric/design/ibsim_file.h"
#include "fabric/design/spelling.h"
#include "text/text.h"

namespace cw::generate {

os::FileTree fabric_files(const fabric::Design& design, const fabric::Fabric& fabric) {
  const auto heading =
      fmt::format("# {}, written by Clusterwright.\n# Run it with: ibsim -s {} fabric.net\n\n",
                  fabric::spell(design), text::join(ibsim_options(fabric), " "));
  return {{"cables.csv", {cable_list(fabric)}},
          {"fabric.net", {heading + ibsim_file(fabric)}},
          {"fabric.svg", {drawing(design, fabric)}}};
}

}  // namespace cw::generate
