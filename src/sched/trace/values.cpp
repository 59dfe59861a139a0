#include "sched/trace/values.h"

#include <algorithm>
#include <array>

#include "sched/trace/draft.h"
#include "sched/trace/lines.h"
#include "slurm/request/values.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, std::ranges::find_if_not(text, text::is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<std::int64_t> take_number(std::string_view& text) {
  const auto digits = take_digits(text);
  return digits.size() > 12 ? std::nullopt : text::whole_number(digits);
}

/// Takes ",152" or ".152" from the start of `text`. ".000" could as well be a fraction.
std::optional<std::int64_t> take_thousands(std::string_view& text) {
  constexpr auto marks = std::to_array<std::string_view>({",", ".", " ", "'", "\u00a0", "\u202f"});
  if (text.size() < 4 || text == ".000") return std::nullopt;
  const auto* const mark =
      std::ranges::find_if(marks, [&](std::string_view each) { return text.starts_with(each); });
  if (mark == marks.end()) return std::nullopt;
  auto rest = text.substr(mark->size());
  const auto digits = take_digits(rest);
  if (digits.size() != 3) return std::nullopt;
  text = rest;
  return text::whole_number(digits);
}

/// A number in hundredths. sacct prints no more than two decimals.
std::optional<std::int64_t> take_hundredths(std::string_view& text) {
  auto whole = take_number(text);
  if (!whole) return std::nullopt;
  while (*whole <= latest_time) {
    const auto group = take_thousands(text);
    if (!group) break;
    whole = (*whole * 1000) + *group;
  }
  if (*whole > latest_time) return std::nullopt;
  if (!text.starts_with('.') && !text.starts_with(',')) return *whole * 100;
  text.remove_prefix(1);
  const auto digits = take_digits(text);
  if (digits.empty() || digits.size() > 2) return std::nullopt;
  return (*whole * 100) + (text::whole_number(digits).value_or(0) * (digits.size() == 1 ? 10 : 1));
}

bool begins(std::string_view text, std::string_view start) {
  return text::equal_ignoring_case(text.substr(0, start.size()), start);
}

}  // namespace

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  if (cell.size() > 7 || text::is_digit(cell.front())) return false;
  constexpr auto words = std::to_array<std::string_view>(
      {"unknown", "none", "n/a", "#n/a", "na", "nan", "nat", "null", "(null)", "invalid", "-"});
  return std::ranges::any_of(
      words, [&](std::string_view word) { return text::equal_ignoring_case(cell, word); });
}

std::optional<std::int64_t> read_count(std::string_view cell) {
  const auto hundredths = take_hundredths(cell);
  if (!hundredths) return std::nullopt;
  if (cell == "K" || cell == "k") return *hundredths * 1024 / 100;
  if (!cell.empty() || *hundredths % 100 != 0) return std::nullopt;
  return *hundredths / 100;
}

std::optional<std::int64_t> read_mib(std::string_view cell) {
  const auto hundredths = take_hundredths(cell);
  if (!hundredths) return std::nullopt;
  const auto mib_per_1024 = slurm::read_mib("1024" + std::string(trimmed(cell)));
  if (!mib_per_1024 || (!cell.empty() && text::is_digit(cell.front()))) return std::nullopt;
  // --units rounds. The least that it may have been is sure to fit where the job ran.
  const auto halves = (*hundredths * 2) - (*hundredths % 50 == 0 ? 0 : 1);
  const auto product = slurm::times(halves, *mib_per_1024);
  if (product == slurm::unlimited) return std::nullopt;
  return product / 200 / 1024;
}

std::optional<Seconds> read_span(std::string_view cell, Seconds unit) {
  const auto bounded = [](Seconds span) {
    return span <= longest_time ? std::optional(span) : std::nullopt;
  };
  if (cell.find(':') == std::string_view::npos) {
    const auto count = read_count(cell);
    return count ? bounded(*count * unit) : std::nullopt;
  }
  auto field = take_number(cell);
  std::optional<Seconds> days;
  if (field && cell.starts_with('-')) {
    cell.remove_prefix(1);
    days = std::exchange(field, take_number(cell));
  }
  if (!field) return std::nullopt;
  auto seconds = *field;
  int colons = 0;
  for (; colons < 2 && cell.starts_with(':'); ++colons) {
    cell.remove_prefix(1);
    field = take_number(cell);
    if (!field) return std::nullopt;
    seconds = (seconds * 60) + *field;
  }
  if (cell.starts_with('.') && text::whole_number(cell.substr(1))) cell = {};
  if (!cell.empty()) return std::nullopt;
  if (days && colons == 1) seconds *= 60;
  return bounded(seconds + (days.value_or(0) * 86400));
}

std::optional<Seconds> read_limit(std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  if (begins(cell, "partition")) return 0;
  if (begins(cell, "unlimited") || begins(cell, "infinite") || cell == "-1") return Job::no_limit;
  auto span = read_span(cell, 60);
  if (!span) {
    const auto minutes = slurm::read_minutes(cell);
    if (!minutes || *minutes > longest_time / 60) return std::nullopt;
    span = *minutes * 60;
  }
  return *span == 0 ? Job::no_limit : limit_around(*span);
}

std::optional<JobId> read_job_id(std::string_view cell) {
  using enum JobId::Kind;
  const auto number = take_number(cell);
  if (!number) return std::nullopt;
  JobId id{.number = *number};
  if (cell.starts_with("_[")) return JobId{.number = *number, .kind = waiting_tasks};
  if (cell.starts_with('_') || cell.starts_with('+')) {
    id.kind = cell.front() == '_' ? task : component;
    cell.remove_prefix(1);
    const auto part = take_number(cell);
    if (!part) return std::nullopt;
    id.part = *part;
  }
  if (cell.starts_with('.')) id.kind = step;
  return cell.empty() || id.kind == step ? std::optional(id) : std::nullopt;
}

std::optional<State> read_state(std::string_view cell) {
  struct Name {
    std::string_view word;
    std::string_view code;
    State state;
  };
  using enum State;
  static constexpr auto names = std::to_array<Name>({{"completed", "cd", ended},
                                                     {"failed", "f", ended},
                                                     {"cancelled", "ca", cancelled},
                                                     {"timeout", "to", timed_out},
                                                     {"out_of_memory", "oom", ended},
                                                     {"running", "r", running},
                                                     {"pending", "pd", pending},
                                                     {"requeued", "rq", interrupted},
                                                     {"preempted", "pr", interrupted},
                                                     {"node_fail", "nf", interrupted},
                                                     {"boot_fail", "bf", interrupted},
                                                     {"resizing", "rs", resized},
                                                     {"suspended", "s", running},
                                                     {"deadline", "dl", cancelled},
                                                     {"revoked", "rv", cancelled},
                                                     {"completing", "cg", ended},
                                                     {"special_exit", "se", interrupted},
                                                     {"requeue_hold", "rh", interrupted}});
  if (is_missing(cell)) return unstated;
  auto word = take_word(cell);
  if (word.ends_with('+')) word.remove_suffix(1);
  for (const auto& name : names) {
    if ((word.size() > 3 && begins(name.word, word)) || text::equal_ignoring_case(name.code, word))
      return name.state;
  }
  return std::nullopt;
}

}  // namespace cw::sched::trace
