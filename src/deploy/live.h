#pragma once

#include <optional>

#include "deploy/accounts/reconcile.h"
#include "deploy/reach.h"
#include "node/health.h"

namespace cw::deploy {

/// What the controller knows. On a cluster that is not yet deployed, that is nothing.
struct Live {
  /// As we would write it, even if a site's own hand did.
  std::string slurm_conf;
  std::string other_conf;  ///< The path that slurmctld reads, if that is not ours.
  std::string people;

  bool slurm_answers = false;
  std::vector<Job> jobs;
  std::vector<node::Standing> nodes;
  std::vector<Settings> partitions;  ///< As `scontrol show partition` has them.

  std::optional<Records> records;  ///< Nothing if the database does not answer.
  Ledger ledger;
};

/// It changes nothing.
Result<Live> read_live(const Blueprint& blueprint, const Reach& reach);

/// The queue alone; nothing if Slurm does not answer.
Result<std::optional<std::vector<Job>>> read_jobs(const Blueprint& blueprint, const Reach& reach);

Result<> save_ledger(const Blueprint& blueprint, const Reach& reach, const Ledger& ledger);

/// Runs each sacctmgr command, going on past those that fail, and gives what they said.
Result<Names> run_sacctmgr(const Blueprint& blueprint, const Reach& reach,
                           const std::vector<os::Words>& commands);

}  // namespace cw::deploy
