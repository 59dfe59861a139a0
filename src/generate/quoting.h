#pragma once

#include <string>
#include <string_view>

/// Text as one literal in each syntax that we write.
namespace cw::generate {

std::string shell_string(std::string_view text);
std::string lua_string(std::string_view text);

/// One argument of a unit's ExecStart.
std::string systemd_word(std::string_view text);

/// One argument of sacctmgr: `Key=value`, or `Key="value"`. Neither kind of quote can be escaped to
/// sacctmgr, which stores each as a backtick, so those in the value become typographic ones.
std::string sacctmgr_word(std::string_view key, std::string_view value);

}  // namespace cw::generate
