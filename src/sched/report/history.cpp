#include "sched/report/history.h"

#include <cmath>

namespace cw::sched {
namespace {

/// Averages a level that moves in jumps. A jump costs the same however long it lasts.
class Level {
 public:
  Level(Period period, int steps)
      : from_(period.from),
        steps_per_second_(steps / static_cast<double>(period.length())),
        changes_(steps + 2) {}

  void raise(Period during, double height) {
    jump(during.from, height);
    jump(during.to, -height);
  }

  /// As fractions of `whole`.
  [[nodiscard]] std::vector<double> means(std::int64_t whole) const {
    std::vector<double> result(changes_.size() - 2);
    double level = 0;
    for (std::size_t step = 0; whole > 0 && step < result.size(); ++step) {
      level += changes_[step];
      result[step] = std::max(0.0, level / static_cast<double>(whole));
    }
    return result;
  }

 private:
  /// Its own step gains by the part that is left, and the next gains the rest.
  void jump(Seconds at, double height) {
    double step = 0;
    const double gone = std::modf(static_cast<double>(at - from_) * steps_per_second_, &step);
    changes_[static_cast<std::size_t>(step)] += height * (1 - gone);
    changes_[static_cast<std::size_t>(step) + 1] += height * gone;
  }

  Seconds from_;
  double steps_per_second_;
  std::vector<double> changes_;
};

}  // namespace

History history_of(const Schedule& schedule, Period period, int steps, int partition) {
  Level waiting(period, steps);
  Level cpus(period, steps);
  Level gpus(period, steps);
  for (const auto& run : schedule.runs) {
    if (partition != Schedule::none && run.partition != partition) continue;
    waiting.raise({run.queued, run.start}, 1);
    cpus.raise({run.start, run.end}, run.cpus);
    gpus.raise({run.start, run.end}, run.gpus);
  }
  const auto& capacity =
      partition == Schedule::none ? schedule.cluster : schedule.partitions[partition];
  return {waiting.means(1), cpus.means(capacity.cpus), gpus.means(capacity.gpus)};
}

}  // namespace cw::sched
