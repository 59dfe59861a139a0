#pragma once

#include "deliver/deliver.h"

namespace cw::deliver {

inline constexpr const char* boot_claim = "Slurm starts on the configuration";

/// What the lab showed. Every check is there, though it may not have been run.
struct Proof {
  std::vector<accept::Verdict> checks;
  std::vector<lab::Difference> differences;
  os::FileTree logs;
  os::FileTree outputs;  ///< Of the acceptance tests.
};

/// Boots a sound cluster, if the options allow, and checks it. `meanwhile` is called once, while
/// the lab starts.
Result<Proof> prove(const Cluster& cluster, const Options& options, const Progress& progress,
                    const std::function<void()>& meanwhile);

}  // namespace cw::deliver
