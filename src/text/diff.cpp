#include "text/diff.h"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "text/prose.h"

namespace cw::text {
namespace {

using Index = std::ptrdiff_t;
using Lines = std::vector<std::string_view>;

struct Line {
  char sign;
  std::string_view text;
};

/// Each with its line end, if it has one.
Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// How far into the old text some number of edits can reach, by how many of them are removals.
using Frontier = std::vector<Index>;

bool ends_in_addition(const Frontier& last, Index removals) {
  return removals == 0 || (removals < std::ssize(last) && last[removals - 1] < last[removals]);
}

/// Myers, "An O(ND) difference algorithm and its variations" (1986). The last frontier stops at
/// the path that reaches the end of both texts.
std::vector<Frontier> frontiers_of(const Lines& before, const Lines& after) {
  std::vector<Frontier> frontiers;
  for (Index edits = 0;; ++edits) {
    const auto last = edits == 0 ? Frontier{0} : frontiers.back();
    auto& next = frontiers.emplace_back();
    for (Index removals = 0; removals <= edits; ++removals) {
      auto x = ends_in_addition(last, removals) ? last[removals] : last[removals - 1] + 1;
      auto y = x + edits - (2 * removals);
      for (; x < std::ssize(before) && y < std::ssize(after) && before[x] == after[y]; ++y) ++x;
      next.push_back(x);
      if (x >= std::ssize(before) && y >= std::ssize(after)) return frontiers;
    }
  }
}

std::vector<Line> edit_script(const Lines& before, const Lines& after) {
  const auto frontiers = frontiers_of(before, after);
  std::vector<Line> script;
  auto x = std::ssize(before);
  auto y = std::ssize(after);
  const auto keep_down_to = [&](Index stop) {
    for (; x > stop; --y) script.push_back({' ', before[--x]});
  };
  auto removals = std::ssize(frontiers.back()) - 1;
  for (auto edits = std::ssize(frontiers) - 1; edits > 0; --edits) {
    const auto& last = frontiers[edits - 1];
    if (ends_in_addition(last, removals)) {
      keep_down_to(last[removals]);
      script.push_back({'+', after[--y]});
    } else {
      keep_down_to(last[--removals] + 1);
      script.push_back({'-', before[--x]});
    }
  }
  keep_down_to(0);
  std::ranges::reverse(script);
  return script;
}

/// "12,7": the lines of a hunk in the text that lacks those marked `absent`.
std::string range_of(std::span<const Line> earlier, std::span<const Line> hunk, char absent) {
  const auto count = [&](std::span<const Line> lines) {
    return std::ssize(lines) - std::ranges::count(lines, absent, &Line::sign);
  };
  return fmt::format("{},{}", count(earlier) + (count(hunk) > 0 ? 1 : 0), count(hunk));
}

std::string hunk_text(std::span<const Line> script, Index first, Index end) {
  const auto hunk = script.subspan(first, end - first);
  auto out = fmt::format("@@ -{} +{} @@\n", range_of(script.first(first), hunk, '+'),
                         range_of(script.first(first), hunk, '-'));
  for (const auto& [sign, text] : hunk) {
    out.append(1, sign).append(text);
    if (!text.ends_with('\n')) out += "\n\\ No newline at end of file\n";
  }
  return out;
}

}  // namespace

std::string unified_diff(std::string_view before, std::string_view after, std::string_view name) {
  if (before == after) return "";
  constexpr Index context = 3;
  const auto script = edit_script(lines_of(before), lines_of(after));
  const auto size = std::ssize(script);

  // `patch` takes a name up to a space, unless a tab follows it.
  const auto label = printable(name) + (name.find(' ') == std::string_view::npos ? "" : "\t");
  auto out = fmt::format("--- {0}\n+++ {0}\n", label);
  for (Index first = 0; first < size; ++first) {
    if (script[first].sign == ' ') continue;
    auto last = first;
    for (auto at = first; at < size && at <= last + (2 * context) + 1; ++at) {
      if (script[at].sign != ' ') last = at;
    }
    out +=
        hunk_text(script, std::max<Index>(first - context, 0), std::min(last + context + 1, size));
    first = last;
  }
  return out;
}

}  // namespace cw::text
