#pragma once

#include <string>

#include "forecast/forecast.h"
#include "os/file_tree.h"
#include "text/colour.h"

namespace cw::forecast {

/// For a terminal: the report, or only the wait of the job that was asked about.
std::string text_of(const Forecast& forecast, text::Painter paint = {});

/// One object, as docs/reference/scripting.md describes it.
std::string json_text_of(const Forecast& forecast);

/// index.html, which needs no other file; its charts; and simulation.json.
os::FileTree files_of(const Forecast& forecast);

}  // namespace cw::forecast
