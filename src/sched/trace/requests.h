#pragma once

#include <unordered_map>

#include "sched/trace/draft.h"
#include "sched/trace/resources.h"
#include "sched/trace/submit_line.h"

namespace cw::sched::trace {

/// The distinct requests of a table. Each is read once, and inferred only when all are in, because
/// what became of one job says something of the others that asked alike.
class Requests {
 public:
  /// Counts a job, and gives the number of its request; or the column that cannot be read, which is
  /// `Column::other` if none gives a size.
  tl::expected<int, Column> add(const Row& row, const Submission& line);

  /// Whether sbatch would refuse its command line as sacct has it, so that the columns stand alone.
  [[nodiscard]] bool lost_its_line(int request) const { return cases_[request].lost_line; }

  /// For each request, its ask in the draft.
  std::vector<int> settle(Draft& draft) const;

 private:
  /// A request, and what it was given.
  struct Case {
    Shown shown;
    std::string_view stated;
    bool complete = false;
    bool lost_line = false;
    int group = 0;  ///< The same for those that asked alike.
    std::int64_t jobs = 0;
  };

  tl::expected<int, Column> open_case(const Row& row, const Submission& line, std::string_view key,
                                      std::size_t request_length);

  std::string key_;
  std::unordered_map<std::string, tl::expected<int, Column>> known_;
  std::unordered_map<std::string_view, int> groups_;  ///< Its keys point into those of `known_`.
  std::vector<Case> cases_;
};

}  // namespace cw::sched::trace
