#pragma once

#include <string>
#include <vector>

#include "handover/dossier.h"

/// How a cluster stands.
namespace cw::handover {

/// The deciding run. A criterion that it leaves unjudged, and that failed when it was last judged,
/// still fails: to retest one node mends no other.
Run standing_run(const Dossier& dossier);

/// All that the verdict rests on: the checks of the model and the lab, the rulings of the last
/// run that was added from a lab, and the criteria of the hardware.
std::vector<Check> all_checks(const Dossier& dossier);

/// Accepted if nothing has failed, and the hardware has met every criterion.
Decision decision_on(const Dossier& dossier);

/// "Not yet accepted".
std::string_view headline_of(Decision decision);

/// One sentence on why.
std::string reason_for_decision(const Dossier& dossier);

/// A failure, or all that was not run for one reason.
struct OpenItem : Check {
  bool bars_acceptance = true;
};

/// Failures first.
std::vector<OpenItem> open_items(const Dossier& dossier);

}  // namespace cw::handover
