#pragma once

#include <optional>
#include <string>
#include <vector>

/// Charts that can be read without colour. Their figures must not be negative.
namespace cw::report {

/// Groups of bars along one axis. Each series has a letter and a hatching of its own.
struct BarChart {
  struct Group {
    std::string label;
    std::vector<std::optional<double>> values;  ///< By series.
  };

  std::string id;  ///< Of letters and dashes, and shared with no other chart on its page.
  std::string title;
  std::string axis;  ///< With the unit.
  int decimals = 0;
  std::vector<std::string> series;
  std::vector<Group> groups;
};

/// A panel for each series, one above another and all to the same scales.
struct LineChart {
  struct Series {
    std::string name;
    std::vector<double> y;  ///< One for each of `x`.
  };

  std::string title;
  std::string x_axis;
  std::string y_axis;
  std::vector<double> x;
  std::vector<Series> series;
};

/// "A" for the first series, as far as "Z".
std::string letter_of(std::size_t series);

/// Round figures from 0 to at least `most`, about five of them.
std::vector<double> ticks_up_to(double most);

/// A picture that stands alone or inside a page, and follows the reader's light or dark scheme.
std::string to_svg(const BarChart& chart);
std::string to_svg(const LineChart& chart);

}  // namespace cw::report
