#include "cli/console.h"

namespace cw::cli {

Result<Exit> run_explain(const Arguments& /*arguments*/) { return failure("not built yet"); }

}  // namespace cw::cli
