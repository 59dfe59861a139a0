#pragma once

#include <string>
#include <string_view>

#include "diag/result.h"
#include "handover/dossier.h"

/// result.json.
namespace cw::handover {

std::string result_json(const Dossier& dossier);

/// Fields that it does not know are passed over.
Result<Dossier> read_result(std::string_view text);

/// JSON Schema, draft 7.
std::string result_schema();

}  // namespace cw::handover
