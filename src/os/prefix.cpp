#include "os/prefix.h"

namespace cw::os {

Path companion_of(const Path& program, std::string_view name) {
  const auto folder = program.parent_path();
  if (os::exists(folder / name) || folder.filename() != "bin") return folder / name;
  return folder.parent_path() / "lib/clusterwright" / name;
}

}  // namespace cw::os
