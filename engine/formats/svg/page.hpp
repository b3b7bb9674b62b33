#pragma once

#include <string>

#include "engine/files/pending_file.hpp"
#include "engine/formats/svg/figure_axes.hpp"
#include "engine/formats/svg/ticks.hpp"
#include "engine/scene/figure_style.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

struct PageBox {
  FigurePoint corner;  ///< The top left.
  FigurePoint size;

  double right() const { return corner.x + size.x; }
  double bottom() const { return corner.y + size.y; }
  /// Where a value lies, if `range` runs along that side.
  double x(Range range, double value) const {
    return corner.x + (value - range.from) / range.span() * size.x;
  }
  double y(Range range, double value) const { return corner.y + (range.to - value) / range.span() * size.y; }
};

struct PageLabel {
  std::string text;
  bool symbol = false;  ///< It is set in italics.

  /// The user's, if there is one.
  PageLabel unless(const FigureStyle::Label& own) const { return own ? PageLabel{*own} : *this; }
};

/// An SVG drawing that grows to hold what is drawn on it. Lengths are in points.
class Page {
 public:
  static constexpr double fontSize = 10;
  static constexpr double lineHeight = 13;
  static constexpr double tickLength = 4;
  static constexpr double labelGap = 7;  ///< From an edge to its ticks' labels.

  static std::vector<Tick> ticksAcross(Range range, double length);
  static std::vector<Tick> ticksUp(Range range, double length);
  static double widestLabel(const std::vector<Tick>& ticks);

  /// Elements, or a group's tags.
  void add(std::string_view markup) { body_ += markup; }
  void box(const PageBox& box, std::string_view fill = "none");
  /// With a frame around it.
  void image(const Image& picture, const PageBox& box);
  void line(FigurePoint from, FigurePoint direction, double length,
            std::string_view stroke = R"(stroke="black")");
  /// `at` is level with the middle of the digits.
  void text(FigurePoint at, std::string_view anchor, std::string_view content);
  void tickLabel(FigurePoint at, std::string_view anchor, const Tick& tick);
  /// Lines of up to `room` that read upwards, beside `at` on the side that `outwards`, 1 or -1, points to.
  void turnedLabel(FigurePoint at, double outwards, const PageLabel& label, double room);

  void bottomAxis(const PageBox& box, Range range, const PageLabel& label);
  /// `labelsWidth` is the room for the ticks' labels, so that the labels of stacked plots line up.
  void leftAxis(std::string_view id, const PageBox& box, Range range, const PageLabel& label,
                double labelsWidth = 0);
  /// Above all that has been drawn, from x = 0.
  void title(std::string_view words);

  /// `<desc>` holds the scene.
  void write(PendingFile& file, std::string_view title, std::string_view sceneText) const;

 private:
  void include(FigurePoint point);
  void placeText(FigurePoint at, std::string_view anchor, const PageLabel& label, bool turned);

  FigurePoint low_;  ///< With high_, the corners of all that is drawn.
  FigurePoint high_;
  std::string body_;
};

}  // namespace lyapunov
