#pragma once

#include "handover/dossier.h"
#include "model/inventory.h"
#include "os/file.h"
#include "os/file_tree.h"

/// The acceptance runs of a dossier. Each is judged with the dossier's checks at hand.
namespace cw::deliver {

/// Sets the contract, and adds the rehearsal if `outputs` has any.
Result<> judge_rehearsal(handover::Dossier& dossier, const Inventory& inventory,
                         const os::FileTree& outputs);

/// Adds the runs that `earlier` was given, judged again by today's cluster file.
void carry_over(handover::Dossier& dossier, const Inventory& inventory,
                const handover::Dossier& earlier, const os::Path& directory);

/// Judges `results`, and gives the copy of them that must be kept under `directory`.
Result<os::FileTree> add_run(handover::Dossier& dossier, const Inventory& inventory,
                             const os::Path& results, const os::Path& directory);

}  // namespace cw::deliver
