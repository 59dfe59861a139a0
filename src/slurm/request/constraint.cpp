#include "slurm/request/constraint.h"

#include "model/cluster.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

constexpr std::string_view punctuation = "&|,()[]";

bool is_feature(const std::string& token) {
  return punctuation.find(token.front()) == std::string_view::npos;
}

/// The value so far inside one pair of brackets, and the operator that waits for its right side.
struct Level {
  bool value = true;
  bool either = false;

  void take(bool next) { value = either ? value || next : value && next; }
};

}  // namespace

std::optional<Constraint> Constraint::read(std::string_view text) {
  Constraint constraint;
  std::string open;
  bool wants_feature = true;
  bool had_square = false;
  while (!text.empty()) {
    const auto token = text.substr(0, std::max<std::size_t>(text.find_first_of(punctuation), 1));
    text.remove_prefix(token.size());
    const char first = token.front();
    const bool opens = first == '(' || first == '[';
    const bool closes = first == ')' || first == ']';
    const bool feature = is_feature(std::string(token));
    if (wants_feature != (opens || feature)) return std::nullopt;
    if (opens && (open.ends_with('(') || (first == '[' && had_square))) return std::nullopt;
    if (closes && !open.ends_with(first == ')' ? '(' : '[')) return std::nullopt;
    if (opens) open += first;
    if (closes) open.pop_back();
    had_square |= first == '[';
    wants_feature = !closes && !feature;
    constraint.ways_ += first == '|' && open == "[" ? 1 : 0;
    constraint.has_counts_ |= token.find('*') != std::string_view::npos;
    constraint.tokens_.emplace_back(token);
  }
  if (!open.empty()) return std::nullopt;
  return constraint;
}

std::vector<std::string> Constraint::features() const {
  std::vector<std::string> names;
  for (const auto& token : tokens_) {
    if (is_feature(token)) names.push_back(token.substr(0, token.find('*')));
  }
  return names;
}

bool Constraint::admits(const std::vector<std::string>& node_features, std::size_t way) const {
  if (has_counts_) return true;
  std::vector<Level> levels(1);
  bool in_square = false;
  std::size_t alternative = 0;
  const auto take = [&](bool value) {
    if (!in_square || levels.size() > 2 || alternative == way) levels.back().take(value);
  };
  for (const auto& token : tokens_) {
    if (is_feature(token)) {
      take(contains(node_features, token));
    } else if (token == "(" || token == "[") {
      levels.emplace_back();
      in_square |= token == "[";
    } else if (token == ")" || token == "]") {
      const bool value = levels.back().value;
      levels.pop_back();
      in_square &= token != "]";
      take(value);
    } else if (token == "|" && in_square && levels.size() == 2) {
      ++alternative;
    } else {
      levels.back().either = token == "|";
    }
  }
  return levels.front().value;
}

}  // namespace cw::slurm
