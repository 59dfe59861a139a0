#include "doctor/shell.h"

#include "text/text.h"

namespace cw::doctor {
namespace {

constexpr Duration patience{60};

}  // namespace

Result<std::string> Shell::ask(const os::Words& words) const {
  auto outcome = run(words, patience);
  if (!outcome.ok()) return failure("{}", outcome.complaint());
  return std::move(outcome.out);
}

std::vector<std::string> Shell::lines(const os::Words& words) const {
  return text::words(run(words, patience).out, "\r\n");
}

}  // namespace cw::doctor
