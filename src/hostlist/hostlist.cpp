#include "hostlist/hostlist.h"

#include <algorithm>

#include <fmt/core.h>

#include "diag/limits/descriptions.h"
#include "diag/result.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::hostlist {
namespace {

static_assert(most_hosts == limits::cluster_file::hosts);
static_assert(longest_name == limits::cluster_file::host_name_length);

constexpr std::size_t most_digits = 18;

struct Range {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::size_t width = 0;
};

/// Literal text and the bracket that follows it, if one does.
struct Piece {
  std::string_view text;
  std::vector<Range> ranges;
};

std::string padded(std::int64_t number, std::size_t width) {
  auto digits = std::to_string(number);
  if (digits.size() < width) digits.insert(0, width - digits.size(), '0');
  return digits;
}

Parsed<Range> parse_range(std::string_view text) {
  const auto dash = text.find('-');
  const auto low = text::trim(text.substr(0, dash));
  const auto high = dash == std::string_view::npos ? low : text::trim(text.substr(dash + 1));
  const auto first = text::whole_number(low);
  const auto last = text::whole_number(high);
  if (!first || !last || std::max(low.size(), high.size()) > most_digits) {
    return mistake("bad-host-range", text::quote(text) + " is not a number or a range of numbers",
                   "write ranges as in node[01-08,12]");
  }
  if (*first > *last) {
    return mistake("bad-host-range", fmt::format("the range {} runs backwards", text::quote(text)),
                   fmt::format("write {}-{}", high, low));
  }
  if (padded(*last, low.size()) != high) {
    return mistake("bad-host-range",
                   fmt::format("the ends of {} are padded differently", text::quote(text)),
                   fmt::format("write {}-{} or {}-{}", padded(*first, high.size()), high, low,
                               padded(*last, low.size())));
  }
  return Range{*first, *last, low.size()};
}

Parsed<std::vector<Piece>> parse_item(std::string_view item) {
  std::vector<Piece> pieces;
  std::size_t length = 0;
  for (auto rest = item; !rest.empty() && length <= longest_name;) {
    const auto open = rest.find('[');
    const auto close = rest.find(']');
    if (close < open || (open != close && close == std::string_view::npos)) {
      return mistake("bad-host-range", "the brackets in " + text::quote(item) + " do not pair up",
                     "write ranges as in node[01-08,12]");
    }
    auto& piece = pieces.emplace_back(Piece{.text = rest.substr(0, open)});
    if (!text::made_of(piece.text, "-_.") || item.front() == '-' || item.front() == '.' ||
        item.back() == '.' || item.find("..") != std::string_view::npos) {
      return mistake("bad-name", text::quote(item) + " cannot be a host name",
                     "use letters, digits, '-', '_' and '.', with a letter or digit at each end");
    }
    length += piece.text.size();
    if (open == std::string_view::npos) break;

    std::size_t widest = 0;
    for (const auto& field : text::split(rest.substr(open + 1, close - open - 1), ',')) {
      const auto range = parse_range(field);
      CW_TRY(range);
      piece.ranges.push_back(*range);
      widest = std::max(widest, padded(range->last, range->width).size());
    }
    length += widest;
    rest.remove_prefix(close + 1);
  }
  if (length > longest_name) {
    return mistake("bad-name", text::quote(item) + " is too long for a host name",
                   fmt::format("use at most {} characters", longest_name));
  }
  return pieces;
}

double size_of(const std::vector<Piece>& pieces) {
  double size = 1;
  for (const auto& piece : pieces) {
    double choices = piece.ranges.empty() ? 1 : 0;
    for (const auto& range : piece.ranges)
      choices += static_cast<double>(range.last - range.first + 1);
    size *= choices;
  }
  return size;
}

std::vector<std::string> names_of(const std::vector<Piece>& pieces) {
  std::vector<std::string> names(1);
  for (const auto& piece : pieces) {
    std::vector<std::string> longer;
    for (auto& name : names) {
      name += piece.text;
      if (piece.ranges.empty()) longer.push_back(name);
      for (const auto& range : piece.ranges) {
        for (auto n = range.first; n <= range.last; ++n)
          longer.push_back(name + padded(n, range.width));
      }
    }
    names = std::move(longer);
  }
  return names;
}

/// A name split before the number that ends it.
struct Numbered {
  std::string_view stem;
  std::string_view digits;

  explicit Numbered(std::string_view name) : stem(name) {
    const auto start = name.find_last_not_of("0123456789") + 1;
    if (name.size() - start > most_digits) return;
    stem = name.substr(0, start);
    digits = name.substr(start);
  }

  [[nodiscard]] std::int64_t number() const { return text::whole_number(digits).value_or(0); }
};

std::string fold_numbers(const std::vector<Numbered>& run) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < run.size(); first = ++last) {
    const auto width = run[first].digits.size();
    while (last + 1 < run.size() && run[last + 1].digits == padded(run[last].number() + 1, width)) {
      ++last;
    }
    ranges.push_back(last == first ? std::string(run[first].digits)
                                   : fmt::format("{}-{}", run[first].digits, run[last].digits));
  }
  return text::join(ranges, ",");
}

constexpr std::string_view decimal_digits = "0123456789";

/// Where each number of an item ends, up to its first bracket.
std::vector<std::size_t> number_ends(std::string_view item) {
  item = item.substr(0, item.find('['));
  std::vector<std::size_t> ends;
  for (auto at = item.find_first_of(decimal_digits); at != std::string_view::npos;
       at = item.find_first_of(decimal_digits, ends.back()))
    ends.push_back(std::min(item.find_first_not_of(decimal_digits, at), item.size()));
  return ends;
}

/// Folds neighbours that differ only in their number at `position`, counting from the left.
std::vector<std::string> fold_on(std::size_t position, const std::vector<std::string>& items) {
  const auto split = [&](std::string_view item) {
    const auto ends = number_ends(item);
    const auto end = position < ends.size() ? ends[position] : 0;
    return std::pair(Numbered(item.substr(0, end)), item.substr(end));
  };
  std::vector<std::string> folded;
  for (std::size_t i = 0; i < items.size();) {
    const auto [first, tail] = split(items[i++]);
    std::vector run{first};
    for (; i < items.size() && !first.digits.empty(); ++i) {
      const auto [next, next_tail] = split(items[i]);
      if (next.stem != first.stem || next.digits.empty() || next_tail != tail) break;
      run.push_back(next);
    }
    folded.push_back(run.size() == 1
                         ? items[i - 1]
                         : fmt::format("{}[{}]{}", first.stem, fold_numbers(run), tail));
  }
  return folded;
}

/// Takes a run of digits, or one other character, off the front.
std::string_view take_token(std::string_view& name) {
  const auto token =
      name.substr(0, std::max<std::size_t>(name.find_first_not_of(decimal_digits), 1));
  name.remove_prefix(token.size());
  return token;
}

}  // namespace

std::vector<std::string> items(std::string_view list) {
  std::vector<std::string> result(1);
  bool bracketed = false;
  for (const char c : list) {
    if (c == '[' || c == ']') bracketed = c == '[';
    if (bracketed || (c != ',' && c != ' ' && c != '\t')) {
      result.back() += c;
    } else if (!result.back().empty()) {
      result.emplace_back();
    }
  }
  if (result.back().empty()) result.pop_back();
  return result;
}

Parsed<double> size(std::string_view item) { return parse_item(item).map(size_of); }

Parsed<std::vector<std::string>> expand(std::string_view list, std::size_t most) {
  std::vector<std::string> hosts;
  for (const auto& item : items(list)) {
    const auto pieces = parse_item(item);
    CW_TRY(pieces);
    if (size_of(*pieces) > static_cast<double>(most - hosts.size())) {
      return mistake("over-limit",
                     fmt::format("{} takes the file past {} hosts", text::quote(item),
                                 text::grouped(most_hosts)),
                     "check the ends of the range");
    }
    std::ranges::move(names_of(*pieces), std::back_inserter(hosts));
  }
  return hosts;
}

std::string fold(const std::vector<std::string>& hosts) {
  std::vector<std::string> folded;
  for (std::size_t i = 0; i < hosts.size();) {
    std::vector run{Numbered(hosts[i++])};
    for (; i < hosts.size() && !run.front().digits.empty(); ++i) {
      const Numbered next(hosts[i]);
      if (next.stem != run.front().stem || next.digits.empty()) break;
      run.push_back(next);
    }
    folded.push_back(run.size() == 1 ? hosts[i - 1]
                                     : fmt::format("{}[{}]", run.front().stem, fold_numbers(run)));
  }
  return text::join(folded, ",");
}

std::string fold_fully(const std::vector<std::string>& hosts) {
  std::size_t numbers = 0;
  for (const auto& host : hosts) numbers = std::max(numbers, number_ends(host).size());
  auto folded = hosts;
  while (numbers > 0) folded = fold_on(--numbers, folded);
  return text::join(folded, ",");
}

bool precedes(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    const auto one = take_token(a);
    const auto other = take_token(b);
    if (one == other) continue;
    const bool numbers = text::is_digit(one.front()) && text::is_digit(other.front());
    return numbers && one.size() != other.size() ? one.size() < other.size() : one < other;
  }
  return !b.empty();
}

}  // namespace cw::hostlist
