#pragma once

#include <string>
#include <vector>

#include "forecast/forecast.h"

/// What a forecast says, before it is laid out for a terminal or a page.
namespace cw::forecast {

using Words = std::vector<std::string>;

struct Section {
  std::string title;
  Words header;
  std::vector<Words> rows;
  Words paragraphs;  ///< After the table.
};

/// What was modelled, on what.
Words preamble(const Forecast& forecast);

Section overall_section(const Forecast& forecast);

/// Goals, groups of jobs, who starves, limits, and the model's error; none is empty.
std::vector<Section> detail_sections(const Forecast& forecast, std::size_t most_groups);

/// Why the job that was asked about waited, on each side; nothing if none was.
std::vector<Section> why_sections(const Forecast& forecast);

}  // namespace cw::forecast
