#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "deliver/deliver.h"

namespace cw::deliver {

using Json = nlohmann::ordered_json;

// The JSON that scripts depend on. A field may be added, but never renamed or removed.
Json json_of(const std::vector<accept::Verdict>& checks);
Json json_of(const std::vector<lab::Difference>& differences);
Json json_of(const Diagnostics& diagnostics, const std::string& file);

/// Indented, with a final newline, and with any bytes that are not UTF-8 replaced.
std::string text_of(const Json& json);

/// checks.json.
std::string checks_file(const std::string& cluster, const Delivery& delivery);

}  // namespace cw::deliver
