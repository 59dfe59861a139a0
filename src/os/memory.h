#pragma once

namespace cw::os {

/// From now on, freed blocks of up to some megabytes are used again and not handed back to the
/// kernel. A run of milliseconds otherwise spends a quarter of them on being given fresh pages.
void keep_freed_memory();

}  // namespace cw::os
