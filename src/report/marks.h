#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Charts of thousands of things, among which the few bad ones must be found at a glance.
namespace cw::report {

/// From best known to worst. Each has a shape of its own, and the last two are drawn large.
enum class Mark : std::uint8_t { unknown, sound, odd, bad };

/// What each mark stands for. The legend has those that the chart uses.
using Legend = std::array<std::string, 4>;

/// A figure for each thing, against a limit. Its upright axis need not begin at zero.
struct DotPlot {
  struct Dot {
    double x = 0;
    double y = 0;
    Mark mark = Mark::sound;
    std::string name;  ///< Shown if it is among the few furthest out.
  };

  std::string title;
  std::string x_axis;
  std::string y_axis;
  Legend legend;
  std::optional<double> limit;
  std::string limit_name;
  std::vector<Dot> dots;
};

/// A tile for each thing, in rows that are named by their first.
struct TileMap {
  struct Tile {
    std::string name;
    Mark mark = Mark::unknown;
  };

  struct Band {
    std::string name;
    std::vector<Tile> tiles;
  };

  std::string title;
  Legend legend;
  std::vector<Band> bands;
};

/// Round figures that take in `least` and `most`, about five of them. None is negative.
std::vector<double> ticks_between(double least, double most);

std::string to_svg(const DotPlot& plot);
std::string to_svg(const TileMap& map);

}  // namespace cw::report
