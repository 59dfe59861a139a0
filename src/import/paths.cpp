#include "import/paths.h"

#include "text/text.h"

namespace cw::import::paths {

std::string beside(std::string_view file, std::string_view path) {
  return std::string(file.substr(0, file.rfind('/') + 1)).append(path);
}

std::string tidy(std::string_view path) {
  auto steps = text::words(path, "/");
  std::erase(steps, ".");
  return (path.starts_with('/') ? "/" : "") + text::join(steps, "/");
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string literal(std::string_view path) {
  std::string pattern;
  for (const char c : path) {
    if (std::string_view("*?[\\").find(c) != std::string_view::npos) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

}  // namespace cw::import::paths
