#pragma once

#include "import/database.h"
#include "import/site.h"

/// The limits on a site as a whole. They are held against counts, before any range is expanded or
/// anything lifted, so that a refusal is quick.
namespace cw::import {

/// Whether the import can go on: there has been no error, and no limit is passed.
bool fits(const Site& site, Notes& notes);
bool fits(const Database& database, Notes& notes);

}  // namespace cw::import
