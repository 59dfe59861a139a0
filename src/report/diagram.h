#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cw::report {

/// Boxes in a column, wired to buses that run down beside them. The shape reads on a phone, and
/// grows only downwards.
struct Diagram {
  struct Tap {
    std::size_t bus;
    std::string label;
  };

  struct Box {
    std::string title;
    std::string aside;  ///< Set opposite the title.
    std::vector<std::string> lines;
    std::size_t units = 0;  ///< How many things it stands for; each is drawn as a small square.
    std::vector<std::string> tags;
    std::vector<Tap> taps;
    bool prominent = false;
  };

  std::string title;
  std::vector<std::string> buses;
  std::vector<Box> boxes;
};

/// A self-contained picture that follows the reader's light or dark scheme. Text that does not fit
/// is cut short.
std::string to_svg(const Diagram& diagram);

}  // namespace cw::report
