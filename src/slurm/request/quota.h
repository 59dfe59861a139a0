#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/settings.h"
#include "slurm/request/request.h"

/// The limits of QOS and associations, as they meet a job that is alone on the cluster.
namespace cw::slurm {

/// By Slurm's name for the resource: "cpu", "mem", "node", "billing", "gres/gpu", "gres/gpu:a100".
using Usage = std::map<std::string, Count>;

struct Limit {
  enum class Kind : std::uint8_t {
    per_job,
    per_node,
    per_user,
    per_account,
    total,
    least,            ///< A job must ask for this much.
    minutes_per_job,  ///< The resource times the time limit.
    minutes_running,
    minutes_in_all,
  };

  Kind kind;
  std::string resource;  ///< Or "time", "submitted" or "running".
  Count amount;
  std::string owner;  ///< "QOS 'long'".

  /// Whose it is, among those that a job answers to.
  enum class Holder : std::uint8_t { partition_qos, job_qos, association };
  Holder holder = Holder::association;
  std::size_t level = 0;  ///< Of an association, in `Directory::chain`.
};

/// "QOS 'long' allows 64 CPUs for a user".
std::string describe(const Limit& limit);

/// The limits and flags of one QOS or association.
struct Quotas {
  std::string name;
  std::vector<Limit> limits;
  std::vector<std::string> flags;  ///< In lower case.
  double usage_factor = 1;
  std::optional<double> limit_factor;

  [[nodiscard]] bool has_flag(std::string_view flag) const;
};

Quotas read_quotas(std::string name, const Settings& settings);

/// The limits that hold for one job in one partition.
class Allowance {
 public:
  /// With `safe`, a job starts only if its budgets would last to its time limit. `job_qos` may be
  /// null.
  Allowance(bool safe, const Quotas* job_qos);

  /// Add owners in order of precedence. For each kind of limit the first to set it counts, but an
  /// association's total does not hide those of the accounts above it.
  void add_qos(const Quotas& qos, const std::string& owner, Limit::Holder holder);
  void add_association(const Quotas& association, const std::string& owner);

  [[nodiscard]] const std::vector<Limit>& limits() const { return limits_; }

  /// Whether a job past a limit is refused, and not left to wait.
  [[nodiscard]] bool denies() const { return denies_; }

  /// The time limit that it gives a job with none, or the most nodes for a job; or `unlimited`.
  [[nodiscard]] Count most_minutes(const Usage& usage) const;
  [[nodiscard]] Count most_nodes() const;

  /// The first limit that the job passes. `usage` may hold "time", "submitted" and "running".
  [[nodiscard]] std::optional<Objection> at_submission(const Usage& usage) const;

  /// The same, as the scheduler judges it.
  [[nodiscard]] std::optional<Objection> at_start(Usage usage) const;

 private:
  void add(const Quotas& quotas, const std::string& owner, std::size_t hiding_totals);

  std::vector<Limit> limits_;
  std::size_t from_qos_ = 0;
  std::size_t levels_ = 0;

  bool denies_ = false;
  bool safe_;
  double time_factor_ = 1;
  std::optional<double> limit_factor_;
};

}  // namespace cw::slurm
