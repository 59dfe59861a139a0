#pragma once

#include "handover/page.h"
#include "os/output_directory.h"

/// The report in a delivery's folder.
namespace cw::deliver {

inline constexpr const char* page_name = "index.html";
inline constexpr const char* result_name = "result.json";

Result<handover::Dossier> load_dossier(const os::Path& file);

/// The page, result.json and checks.json.
os::FileTree report_files(const handover::Dossier& dossier, const handover::Presence& is_present);

struct Redrawn {
  handover::Dossier dossier;
  os::Path page;
  std::vector<std::string> saved_edits;
};

/// Draws the page again, beside the result.json that `delivery` is or holds. If `results` is not
/// empty, they are first judged by the delivery's cluster file, copied into it and added.
Result<Redrawn> redraw(const os::Path& delivery, const os::Path& results);

}  // namespace cw::deliver
