#pragma once

#include <functional>
#include <string>
#include <vector>

#include "accept/verdict.h"
#include "deliver/design.h"
#include "lab/plan.h"
#include "os/output_directory.h"

namespace cw::deliver {

struct Options {
  os::Path directory;
  bool use_lab = true;
  int max_nodes = lab::PlanOptions{}.max_nodes;
};

struct Delivery {
  std::vector<accept::Verdict> checks;
  std::vector<lab::Difference> lab_differences;
  std::vector<std::string> saved_edits;
  std::string_view verdict = "rejected";  ///< As the report gives it.
};

using Progress = std::function<void(const std::string&)>;

/// The main job. It writes, under `options.directory`, the report and all that it links to: the
/// rendered files, the guide, the modelled queue, each fabric's files, and the lab's evidence.
/// They are written together at the end, or not at all; a design with errors writes nothing. An
/// error is returned only if the work could not be done; whatever is wrong with the cluster is a
/// failed check.
Result<Delivery> deliver(const Design& design, const Options& options, const Progress& progress);

}  // namespace cw::deliver
