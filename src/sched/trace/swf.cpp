#include <array>
#include <unordered_map>

#include "sched/trace/draft.h"
#include "sched/trace/formats.h"
#include "sched/trace/lines.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

/// A row's fields. -1 stands for a value that is not known.
enum Field : std::uint8_t {
  number = 0,
  submit = 1,
  wait = 2,
  runtime = 3,
  allocated = 4,
  requested = 7,
  limit = 8,
  kib_per_processor = 9,
  status = 10,
  user = 11,
  group = 12,
  field_count = 18
};

using Row = std::array<std::int64_t, field_count>;

/// Leaves out fractions. The line must be followed by a character that is no part of a number, such
/// as its line end: that spares these loops, which take most of EASY's time, a test for each byte.
bool read_terminated(const char* next, Row& row) {
  for (auto& field : row) {
    while (*next == ' ' || *next == '\t') ++next;
    const bool negative = *next == '-';
    next += negative ? 1 : 0;
    const auto* const first = next;
    std::uint64_t value = 0;
    for (; text::is_digit(*next); ++next) value = (value * 10) + (*next - '0');
    if (next == first || next - first > 15) return false;
    if (*next == '.') {
      for (++next; text::is_digit(*next);) ++next;
    }
    if (*next > ' ' && *next != ';') return false;
    field = negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
  }
  return true;
}

bool read_copy(std::string_view line, Row& row) {
  return read_terminated(std::string(line).c_str(), row);
}

/// The number in "; MaxProcs: 100".
std::optional<std::int64_t> header_value(std::string_view text, std::string_view label) {
  Row row{};
  for (Lines lines(text); !lines.done();) {
    auto line = trimmed(lines.next());
    if (!line.starts_with(';') && read_copy(line, row)) break;
    take_until(line, ';');
    if (!text::equal_ignoring_case(trimmed(take_until(line, ':')), label)) continue;
    const auto word = take_word(line);
    const bool negative = word.starts_with('-');
    const auto value = text::whole_number(word.substr(negative ? 1 : 0));
    if (value && *value <= latest_time) return negative ? -*value : *value;
  }
  return std::nullopt;
}

Result<> read_machine(std::string_view text, Draft& draft) {
  if (const auto start = header_value(text, "UnixStartTime"); start > 0)
    draft.set_origin(*start + header_value(text, "TimeZone").value_or(0));
  const auto processors = header_value(text, "MaxProcs").value_or(0);
  const auto nodes = header_value(text, "MaxNodes").value_or(0);
  if (processors > 0 || nodes <= 0) return draft.set_machine(std::max<std::int64_t>(processors, 0));
  if (draft.options().for_easy && draft.options().processors <= 0)
    draft.remark(Remark::Kind::note,
                 "the header has no MaxProcs, so MaxNodes is the machine's size");
  return draft.set_machine(nodes);
}

/// Remembers what was made of a pair of numbers.
class PairIndex {
 public:
  template <class Make>
  int find(std::int64_t first, std::int64_t second, Make make) {
    const auto key = (static_cast<std::uint64_t>(first) << 32) | static_cast<std::uint32_t>(second);
    auto& recent = recent_.at((key * golden_ratio) >> (64 - recent_bits));
    if (recent.key != key || recent.index < 0) {
      auto place = known_.find(key);
      if (place == known_.end()) place = known_.emplace(key, make()).first;
      recent = {key, place->second};
    }
    return recent.index;
  }

 private:
  static constexpr int recent_bits = 10;
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  struct Entry {
    std::uint64_t key = 0;
    int index = -1;
  };

  std::unordered_map<std::uint64_t, int> known_;
  std::array<Entry, std::size_t{1} << recent_bits> recent_;  ///< The map divides, which is slow.
};

class SwfReader {
 public:
  explicit SwfReader(Draft& draft) : draft_(&draft) {}

  void read(const Row& row, std::int64_t line) {
    // Statuses 2 to 4 are the pieces of a checkpointed job, which follow the row for the whole.
    const bool repeated = std::exchange(last_number_, row[number]) == row[number];
    if (repeated && row[status] >= 2 && row[status] <= 4)
      return draft_->merge("the row is a piece of a job that has its own row", line);
    if (const auto why = flaw_of(row); !why.empty()) return draft_->drop(why, line);

    Job job{.id = std::to_string(row[number]),
            .submit = row[submit],
            .eligible = row[submit],
            .runtime = row[runtime],
            .limit = row[limit],
            .ask = ask_of(row),
            .owner = owner_of(row)};
    if (row[wait] >= 0) job.recorded_start = row[submit] + row[wait];
    if (job.limit <= 0) {
      job.limit = limit_around(job.runtime);
      draft_->remark(Remark::Kind::repaired,
                     "the job has no requested time (field 9), so its runtime stands for it", line);
    }
    draft_->add(std::move(job), line);
  }

 private:
  static std::int64_t size_of(const Row& row) {
    return row[requested] > 0 ? row[requested] : row[allocated];
  }

  [[nodiscard]] std::string_view flaw_of(const Row& row) const {
    const auto widest = std::max(row[requested], row[allocated]);
    if (widest <= 0) return "the job has no size (fields 5 and 8)";
    if (row[submit] < 0) return "the job has no submit time (field 2)";
    if (row[runtime] < 0) return "the job has no runtime (field 4)";
    if (widest > most_processors || row[submit] > latest_time ||
        std::max({row[wait], row[runtime], row[limit]}) > longest_time)
      return "a size or a time is too large to be true";
    if (!draft_->options().for_easy) return {};
    if (widest > draft_->machine()) return too_wide;
    return row[limit] <= 0 ? "the job has no requested time (field 9)" : "";
  }

  int ask_of(const Row& row) {
    const auto size = size_of(row);
    const auto mib = std::clamp<std::int64_t>((row[kib_per_processor] + 1023) / 1024, 0, 1 << 30);
    return asks_.find(size, mib, [&] {
      Ask ask{{fmt::format("--ntasks={}", size)}, size};
      if (mib > 0) ask.arguments.push_back(fmt::format("--mem-per-cpu={}M", mib));
      return draft_->intern(std::move(ask));
    });
  }

  int owner_of(const Row& row) {
    return owners_.find(row[user], row[group], [&] {
      return draft_->intern(row[user] < 0 ? "" : fmt::format("user{}", row[user]),
                            row[group] < 0 ? "" : fmt::format("group{}", row[group]), "");
    });
  }

  Draft* draft_;
  PairIndex asks_;
  PairIndex owners_;
  std::int64_t last_number_ = -1;
};

}  // namespace

bool is_swf_row(std::string_view line) {
  Row row{};
  return read_copy(line, row);
}

Result<Trace> read_swf(std::string_view text, const TraceOptions& options) {
  Draft draft("SWF", options);
  CW_TRY(read_machine(text, draft));
  draft.expect_jobs(std::ssize(text) / (std::ptrdiff_t{2} * field_count));  // No row is shorter.

  SwfReader reader(draft);
  Row row{};
  for (Lines lines(text); !lines.done();) {
    const auto line = lines.next();
    if (lines.done() ? read_copy(line, row) : read_terminated(&*line.begin(), row)) {
      reader.read(row, lines.number());
    } else if (const auto said = trimmed(line); !said.empty() && said[0] != ';' && said[0] != '#') {
      draft.drop_unreadable("the row is not 18 numbers", lines.number(), said);
    }
  }
  return std::move(draft).finish();
}

}  // namespace cw::sched::trace
