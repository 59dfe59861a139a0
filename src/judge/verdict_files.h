#pragma once

#include <string>
#include <string_view>

#include "judge/judge.h"
#include "os/file_tree.h"

/// A judgement as it is handed over.
namespace cw::judge {

inline constexpr const char* verdict_page_file = "verdict.html";

std::string verdict_json(const Judgement& judgement);

/// One file of HTML, to print and sign.
std::string verdict_page(const Judgement& judgement);

/// Those two, and every figure as CSV.
os::FileTree verdict_files(const Judgement& judgement);

/// Whether the path has the name of one of them.
bool is_verdict_file(std::string_view path);

/// "pass", "FAIL" or "not run"; "n/a" for a line of the checklist that does not apply.
std::string_view word_for(Status status, bool applies = true);

/// "2027-06-30", in UTC; empty if the moment is not known.
std::string day_of(std::int64_t moment);

/// "hpl/n01.out:47".
std::string source_of(const Ruling& ruling);

}  // namespace cw::judge
