#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What the charts are drawn with.
namespace cw::report {

/// Maps the figures between its first and last ticks onto a stretch of the picture.
struct Scale {
  std::vector<double> ticks;
  double start = 0;
  double end = 0;

  double operator()(double value) const {
    return start + ((end - start) * (value - ticks.front()) / (ticks.back() - ticks.front()));
  }
};

/// A picture of fixed width that grows downwards. Its style has the colours `--s0` to `--s5`.
class Canvas {
 public:
  static constexpr double width = 640;
  static constexpr double right = width - 56;
  static constexpr double line_height = 20;

  /// It begins with its title.
  explicit Canvas(std::string_view title);

  double y = 0;  ///< How far down the drawing has come.

  void add(std::string_view shape);
  void label(double x, double baseline, std::string_view words, std::string_view anchor = "start",
             std::string_view more = "");

  /// Takes as many lines as the words need.
  void paragraph(double x, std::string_view words, std::string_view more = "");

  void line(double x1, double y1, double x2, double y2, std::string_view kind);

  /// Rules from `top` down to `bottom`, and the axis with its figures there.
  void x_axis(const Scale& scale, double top, double bottom);

  /// Rules along `across`, with their figures to the left of it.
  void y_axis(const Scale& scale, const Scale& across);

  /// Names both axes of the panels that lie between `top` and `y`.
  void name_axes(const Scale& across, double top, std::string_view x_name, std::string_view y_name);

  [[nodiscard]] std::string svg() const;

 private:
  std::string title_;
  std::string shapes_;
};

}  // namespace cw::report
