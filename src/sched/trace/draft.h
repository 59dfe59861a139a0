#pragma once

#include <map>
#include <unordered_map>

#include "sched/trace/trace.h"

namespace cw::sched::trace {

/// Larger figures are taken for damage. Sums and products of these cannot overflow.
inline constexpr Seconds latest_time = 10'000'000'000;
inline constexpr Seconds longest_time = 1'000'000'000;
inline constexpr std::int64_t most_processors = 100'000'000;

/// A trace while a reader fills it. What all formats share is done here: the rules for EASY, the
/// order of jobs, and the account of every row.
class Draft {
 public:
  Draft(std::string format, const TraceOptions& options);

  [[nodiscard]] const TraceOptions& options() const { return options_; }

  /// The size that the options give, or else `stated`. EASY cannot do without one.
  Result<> set_machine(std::int64_t stated);
  [[nodiscard]] std::int64_t machine() const { return trace_.workload.processors; }
  void set_origin(Seconds origin) { trace_.workload.origin = origin; }

  void expect_jobs(std::int64_t most);

  int intern(Ask ask);
  int intern(std::string_view user, std::string_view account, std::string_view qos);

  /// Each row ends in one of these four.
  void add(Job&& job, std::int64_t line);
  void drop(std::string_view why, std::int64_t line);
  void merge(std::string_view why, std::int64_t line);
  void drop_unreadable(std::string_view why, std::int64_t line, std::string_view example);

  void remark(Remark::Kind kind, std::string_view why, std::int64_t line = 0,
              std::string_view example = {});

  /// Fails if no job is left, or if most rows could not be read.
  Result<Trace> finish() &&;

 private:
  struct Tally {
    Remark remark;
    std::string example;
  };

  [[nodiscard]] std::string_view unfit_for_easy(const Job& job) const;
  [[nodiscard]] std::string losses() const;

  TraceOptions options_;
  Trace trace_;
  bool in_order_ = true;
  std::vector<Tally> tallies_;
  std::map<Ask, int> asks_;
  std::map<Owner, int> owners_;
  std::unordered_map<std::string, int> owners_by_spelling_;
  std::string spelling_;
  std::int64_t unreadable_ = 0;
};

/// The limit of a job whose trace gives none: its runtime, in whole minutes.
constexpr Seconds limit_around(Seconds runtime) {
  return runtime <= 60 ? 60 : (runtime + 59) / 60 * 60;
}

inline constexpr std::string_view too_wide = "the job is larger than the machine";

}  // namespace cw::sched::trace
