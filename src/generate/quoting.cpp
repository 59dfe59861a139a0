#include "generate/quoting.h"

#include <fmt/core.h>

#include "text/text.h"

namespace cw::generate {

std::string shell_string(std::string_view text) {
  return "'" + text::replace_all(text, "'", R"('\'')") + "'";
}

std::string lua_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += text::is_control(c) ? fmt::format("\\{:03}", int{c}) : std::string(1, c);
  }
  return out + '"';
}

std::string systemd_word(std::string_view text) {
  if (!text.empty() && text::made_of(text, "/_-.,=:+")) return std::string(text);
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out.append(c == '%' || c == '$' ? 2 : 1, c);
  }
  return out + '"';
}

std::string sacctmgr_word(std::string_view key, std::string_view value) {
  if (text::made_of(value, "_-.,:/=")) return fmt::format("{}={}", key, value);
  return fmt::format("{}=\"{}\"", key,
                     text::replace_all(text::replace_all(value, "'", "\u2019"), "\"", "\u201d"));
}

}  // namespace cw::generate
