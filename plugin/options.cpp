#include "plugin/options.h"

#include "fabric/tables.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::plugin {

Result<Options> read_options(std::string_view line) {
  constexpr std::string_view lanes_flag = "--clusterwright-vls=";
  Options options;
  for (const auto& word : text::words(line)) {
    if (!word.starts_with("--clusterwright")) continue;
    const auto lanes = word.starts_with(lanes_flag)
                           ? text::whole_number(word.substr(lanes_flag.size())).value_or(0)
                           : 0;
    if (lanes < 1 || lanes > fabric::most_lanes) {
      return failure("{} is not {}N with N from 1 to {}", text::quote(word), lanes_flag,
                     fabric::most_lanes);
    }
    options.lanes = static_cast<int>(lanes);
  }
  return options;
}

}  // namespace cw::plugin
