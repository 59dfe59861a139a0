#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diag/diagnostic.h"
#include "slurm/request/decide.h"

namespace cw::explain {

/// A job as its author would submit it.
struct Job {
  std::optional<std::string> script;
  std::vector<std::string> arguments;  ///< They may start with "sbatch", "salloc" or "srun".
  std::string user;                    ///< Empty for someone who has access.
};

/// A request near the one that failed, which Slurm would run.
struct Remedy {
  std::vector<std::string> arguments;  ///< All of its options.
  std::string change;                  ///< "use --mem=500G".
  slurm::Decision decision;
};

struct Explanation {
  slurm::Decision decision;
  std::vector<Remedy> remedies;
  std::vector<std::string> without_effect;  ///< Options that cannot change the answer.
  Diagnostics diagnostics;
};

/// Whether a diagnostic's span is in the script. If not, it is in the arguments, joined by spaces.
bool is_in_script(const Diagnostic& diagnostic);

/// The script that sbatch arguments name, if they name one.
std::optional<std::string> script_named_by(const std::vector<std::string>& arguments,
                                           SlurmVersion version);

/// Says what Slurm will do with jobs. It points into the inventory.
class Adviser {
 public:
  explicit Adviser(const Inventory& inventory) : controller_(inventory) {}

  [[nodiscard]] const slurm::Controller& controller() const { return controller_; }
  [[nodiscard]] Explanation explain(const Job& job) const;

 private:
  slurm::Controller controller_;
};

}  // namespace cw::explain
