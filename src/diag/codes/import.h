#pragma once

#include "diag/codes/info.h"

namespace cw {

/// What `import` says of a site's files.
// clang-format off
inline constexpr auto import_codes = std::to_array<CodeInfo>({
        {"unreadable-input", Severity::error, "A file is not what it was given as, or is past a stated limit, so nothing was imported."},
    {"overridden-setting", Severity::warning, "The site's files set something twice, and only the value that Slurm takes was imported."},
    {"secret-left-out", Severity::warning, "A password was found, and is not in the cluster file."},
    {"not-imported", Severity::warning, "A line or a file could not be carried over."},
    {"import-assumption", Severity::note, "The site's files leave something open, and the cluster file had to choose."},
});
// clang-format on

}  // namespace cw
