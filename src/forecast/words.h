#pragma once

#include <string>
#include <vector>

#include "forecast/measures.h"

/// The phrases of a forecast. Names in them are as the user wrote them, and not yet printable.
namespace cw::forecast {

/// In its two largest units: "9h12m".
std::string time_text(double seconds);
std::string time_text(sched::Seconds seconds);

/// "71%".
std::string share_text(double fraction);

std::string figure_text(Unit unit, double figure);

/// "58m to 1h4m".
std::string extent_text(const Measure& measure, const Versions& versions);

/// "12 rows dropped: the job never started (first at line 7)".
std::string remark_text(const sched::Remark& remark);

/// "EASY backfill on 100 processors", or "Slurm 24.11 as pku.yaml sets it up".
std::string policy_text(const Side& side);

/// A sentence for each of the commonest reasons that jobs did not run, and one for the rest.
std::vector<std::string> loss_sentences(const sched::Workload& workload, const Side& side);

/// Names the jobs of one schedule, and what delays them.
class Narrator {
 public:
  Narrator(const sched::Workload& workload, const sched::Schedule& schedule);

  [[nodiscard]] const std::string& id(int job) const { return workload_.jobs[job].id; }
  [[nodiscard]] const std::string& user(int job) const;

  /// "16 CPUs and 2 GPUs".
  [[nodiscard]] static std::string size(const sched::Run& run);

  /// "job 17 (512 CPUs, alice)".
  [[nodiscard]] std::string job(int job) const;

  /// "behind job 17 (512 CPUs, alice)".
  [[nodiscard]] std::string cause(sched::Cause cause, int subject) const;

  /// The cause that took longest, and who stood behind it.
  [[nodiscard]] std::string main_cause(const sched::WaitStory& story) const;

 private:
  const sched::Workload& workload_;
  const sched::Schedule& schedule_;
  std::vector<sched::Fate> fates_;
};

}  // namespace cw::forecast
