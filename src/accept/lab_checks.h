#pragma once

#include <functional>
#include <string>
#include <vector>

#include "accept/verdict.h"
#include "lab/lab.h"

/// The checks that prove, in a lab, that Slurm behaves as a cluster file says. They are derived
/// from the file, and never read the rendered configuration that they judge.
namespace cw::accept {

/// "nodes", "partitions", and so on, in the order in which they run.
std::vector<std::string> lab_check_kinds();

/// Runs the checks of `kinds`, or all if it is empty. `each` sees every verdict as it comes, one at
/// a time.
std::vector<Verdict> run_lab_checks(const Cluster& cluster, const lab::Lab& lab,
                                    const std::vector<std::string>& kinds,
                                    const std::function<void(const Verdict&)>& each);

/// The checks that a lab of `max_nodes` would have run, each as not run because of `why`.
std::vector<Verdict> skip_lab_checks(const Cluster& cluster, int max_nodes, const std::string& why);

}  // namespace cw::accept
