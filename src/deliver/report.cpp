#include "deliver/report.h"

#include "deliver/design.h"
#include "deliver/result_file.h"
#include "deliver/runs.h"
#include "diag/limits/records.h"
#include "handover/result_json.h"
#include "handover/standing.h"
#include "judge/evidence.h"
#include "os/digest.h"
#include "os/interrupt.h"
#include "text/prose.h"

namespace cw::deliver {
namespace {

using handover::Dossier;

/// The criteria must be those that the report shows, and that the lab was run on.
Result<Design> design_of(const Dossier& dossier, const os::Path& directory) {
  auto design = load_design(directory / dossier.cluster.file);
  CW_TRY(design);
  if (os::sha256(design->source) != dossier.cluster.sha256 || !design->cluster) {
    return failure("{} is not the file that was delivered; run 'clusterwright deliver' on it first",
                   text::printable(design->file));
  }
  return design;
}

Result<os::TreeChanges> add(Dossier& dossier, const os::Path& directory, const os::Path& results,
                            const handover::Presence& is_present) {
  const auto design = design_of(dossier, directory);
  CW_TRY(design);
  const auto copy = add_run(dossier, design->inventory.value(), results, directory);
  if (!copy)
    return failure("cannot add {}: {}", text::printable(results.string()), copy.error().message);
  const auto folder = directory / dossier.runs.back().folder;
  const os::Uninterrupted together;
  auto changes = os::write_tree(folder, *copy).and_then([&](const os::TreeChanges& /*copied*/) {
    return os::update_tree(directory, report_files(dossier, is_present));
  });
  if (std::error_code ignored; !changes) {
    std::filesystem::remove_all(folder, ignored);
    std::filesystem::remove(directory / "added", ignored);
  }
  return changes;
}

}  // namespace

Result<Dossier> load_dossier(const os::Path& file) {
  const auto text = os::read_file(file, limits::result_bytes);
  CW_TRY(text);
  auto dossier = std::cmp_greater(text->size(), limits::result_bytes)
                     ? failure("it is larger than {}", to_string(Bytes{limits::result_bytes}))
                     : handover::read_result(*text);
  if (!dossier)
    return failure("cannot use {}: {}", text::printable(file.string()), dossier.error().message);
  return dossier;
}

os::FileTree report_files(const Dossier& dossier, const handover::Presence& is_present) {
  return {{page_name, {handover_page(dossier, is_present)}},
          {result_name, {result_json(dossier)}},
          {judge::checks_file,
           {checks_file(dossier.cluster.name, {all_checks(dossier), dossier.lab_differences})}}};
}

Result<Redrawn> redraw(const os::Path& delivery, const os::Path& results) {
  std::error_code absent;
  const auto file =
      std::filesystem::is_directory(delivery, absent) ? delivery / result_name : delivery;
  const auto directory = file.has_parent_path() ? file.parent_path() : ".";
  auto dossier = load_dossier(file);
  CW_TRY(dossier);
  const auto is_present = [&](const std::string& path) { return os::exists(directory / path); };
  const auto changes =
      results.empty()
          ? os::update_tree(directory, {{page_name, {handover_page(*dossier, is_present)}}})
          : add(*dossier, directory, results, is_present);
  CW_TRY(changes);
  Redrawn redrawn{std::move(*dossier), directory / page_name};
  for (const auto& path : changes->saved_edits) redrawn.saved_edits.push_back(directory / path);
  return redrawn;
}

}  // namespace cw::deliver
