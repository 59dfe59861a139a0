#include "handover/dossier.h"

#include <algorithm>

namespace cw::handover {
namespace {

const Run* last_of(const std::vector<Run>& runs, Origin origin) {
  const auto found = std::ranges::find(runs.rbegin(), runs.rend(), origin, &Run::origin);
  return found == runs.rend() ? nullptr : &*found;
}

}  // namespace

const Run& Dossier::deciding_run() const {
  const auto* run = last_of(runs, Origin::hardware);
  return run == nullptr ? contract : *run;
}

const Run* Dossier::last_lab_run() const { return last_of(runs, Origin::lab); }

void Dossier::add(Run run) {
  for (auto& earlier : runs) {
    if (earlier.origin != run.origin) continue;
    for (auto& criterion : earlier.criteria) criterion.figures.clear();
  }
  runs.push_back(std::move(run));
}

}  // namespace cw::handover
