#pragma once

#include <algorithm>

#include "diag/codes/design.h"
#include "diag/codes/fabric.h"
#include "diag/codes/import.h"
#include "diag/codes/job.h"

namespace cw {

/// Every diagnostic. Scripts depend on the names, so a name is never changed or reused.
inline constexpr auto all_codes = [] {
  std::array<CodeInfo,
             design_codes.size() + import_codes.size() + job_codes.size() + fabric_codes.size()>
      all{};
  auto* next = std::copy(design_codes.begin(), design_codes.end(), all.data());
  next = std::copy(import_codes.begin(), import_codes.end(), next);
  next = std::copy(job_codes.begin(), job_codes.end(), next);
  std::copy(fabric_codes.begin(), fabric_codes.end(), next);
  return all;
}();

/// A diagnostic's name, checked against `all_codes` by the compiler.
class Code {
 public:
  consteval Code(const char* name) {
    while (all_codes.at(index_).name != name) ++index_;
  }

  [[nodiscard]] std::string_view name() const { return all_codes.at(index_).name; }
  [[nodiscard]] Severity severity() const { return all_codes.at(index_).severity; }
  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  std::size_t index_ = 0;
};

}  // namespace cw
