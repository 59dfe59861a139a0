#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cw::report {

struct Point {
  int x = 0;
  int y = 0;
};

/// Labelled boxes and wires, placed by the caller. Things differ in shape and dash, never in
/// colour, so that it can be printed.
class Sketch {
 public:
  enum class Shape : std::uint8_t { square, heavy, round };
  enum class Stroke : std::uint8_t { solid, dashed, thick };

  /// The notes stand under the drawing.
  Sketch(std::string title, std::vector<std::string> notes);

  /// The width of a box that holds that text.
  static int width_for(std::string_view text);
  static int height_for(int lines);

  void box(Point centre, int width, const std::vector<std::string>& lines, Shape shape);
  /// Wires pass under boxes.
  void wire(const std::vector<Point>& points, Stroke stroke = Stroke::solid);
  void label(Point centre, std::string_view text);

  /// A self-contained picture that follows the reader's light or dark scheme.
  [[nodiscard]] std::string svg() const;

 private:
  void reach(Point corner);

  std::string title_;
  std::vector<std::string> notes_;
  std::string wires_;
  std::string boxes_;
  Point extent_;
};

}  // namespace cw::report
