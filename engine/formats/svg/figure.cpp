#include "engine/formats/svg/figure.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/svg/figure_axes.hpp"
#include "engine/formats/svg/figure_words.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "engine/formats/svg/ticks.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

// Lengths are in points. The origin is the picture's top left corner.
constexpr double longerSide = 340;  // With its labels the figure spans a page's 16 cm of text.
constexpr double leastSide = 110;   // A thin picture is stretched, to leave room for its axis.
constexpr double fontSize = 10;
constexpr double lineHeight = 13;
constexpr double characterWidth = 0.58 * fontSize;  // A digit's, in Helvetica and its stand-ins.
constexpr double toBaseline = 0.35 * fontSize;      // From the middle of a digit.
constexpr double tickLength = 4;
constexpr double labelGap = 7;  // From an edge to its ticks' labels.
constexpr double barGap = 14;
constexpr double barWidth = 10;
constexpr double swatchPitch = 15;
constexpr double pageMargin = 5;

double widestLabel(const std::vector<Tick>& ticks) {
  std::size_t widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, tick.label.size());
  return static_cast<double>(widest) * characterWidth;
}

std::vector<Tick> ticksUp(double from, double to, double length) {
  return roundTicks(from, to, std::clamp(static_cast<int>(length / (2.2 * fontSize)), 5, 9));
}

/// As many ticks as have room for their labels side by side.
std::vector<Tick> ticksAcross(double from, double to, double length) {
  for (int most = 11;; --most) {
    std::vector<Tick> ticks = roundTicks(from, to, most);
    if (ticks.size() < 2) return ticks;
    const double pitch = (ticks[1].value - ticks[0].value) / std::abs(to - from) * length;
    if (pitch >= widestLabel(ticks) + fontSize) return ticks;
  }
}

std::string withMinusSigns(std::string_view number) {
  std::string text;
  for (const char character : number) text += character == '-' ? "−" : std::string(1, character);
  return text;
}

/// Breaks between clauses if it can, or else at a space, and never inside a UTF-8 character.
std::vector<std::string_view> wrappedLines(std::string_view text, std::size_t columns) {
  std::vector<std::string_view> lines;
  while (text.size() > columns) {
    std::size_t end = text.rfind(' ', columns);
    if (end == std::string_view::npos || end < columns / 2) end = columns;
    const std::size_t clause = text.find_last_of(",;", columns - 1);
    if (clause != std::string_view::npos && clause >= columns / 3 && text[clause + 1] == ' ')
      end = clause + 1;
    while (end > 1 && !startsCharacter(text[end])) --end;
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + (text[end] == ' ' ? 1 : 0));
  }
  lines.push_back(text);
  return lines;
}

std::string turnedAbout(FigurePoint centre) {
  return fmt::format(R"x( transform="rotate(-90 {:.2f} {:.2f})")x", centre.x, centre.y);
}

class Figure {
 public:
  Figure(const Scene& scene, const Image& picture) {
    const double scale = longerSide / std::max(scene.size.width, scene.size.height);
    extent_ = {std::max(leastSide, scene.size.width * scale), std::max(leastSide, scene.size.height * scale)};
    image(picture, {0, 0}, extent_);
    include(extent_);
    const FigureAxes axes = figureAxes(Grid(scene.view, scene.fieldSize()), extent_);
    const auto titleOf = [&](const FigureAxis& axis) {
      const NumberName& number = axis.letter == 'A' ? scene.axes.a : scene.axes.b;
      // A pattern's plane is that of A and B, whichever letters it has.
      return uses(scene, number) || isPlainMap(scene, systemOf(scene)) ? axisTitle(number) : "";
    };
    drawBottomAxis(axes.bottom, titleOf(axes.bottom), axes.oblique());
    drawLeftAxis(axes.left, titleOf(axes.left), axes.oblique());
    const std::vector<LegendEntry> legend = periodLegend(scene);
    legend.empty() ? drawColourBar(scene) : drawLegend(legend, shownTitle(scene));
    drawCaption(figureCaption(scene));
  }

  void write(PendingFile& file, const Scene& scene, std::string_view sceneText) const {
    const FigurePoint size{high_.x - low_.x + 2 * pageMargin, high_.y - low_.y + 2 * pageMargin};
    file.write(fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"
     width="{2:.2f}pt" height="{3:.2f}pt" viewBox="{0:.2f} {1:.2f} {2:.2f} {3:.2f}"
     font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="{4}" stroke-width="0.6">
<title>Lyapunov exponents. {5}</title>
<desc>{6}</desc>
<rect x="{0:.2f}" y="{1:.2f}" width="{2:.2f}" height="{3:.2f}" fill="white"/>
)",
        low_.x - pageMargin, low_.y - pageMargin, size.x, size.y, fontSize, xmlEscaped(figureCaption(scene)),
        xmlEscaped(asciiToml(sceneText))));
    file.write(body_);
    file.write("</svg>\n");
  }

 private:
  void include(FigurePoint point) {
    low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y)};
    high_ = {std::max(high_.x, point.x), std::max(high_.y, point.y)};
  }

  void box(FigurePoint corner, FigurePoint size, std::string_view fill) {
    body_ +=
        fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" stroke="black"/>)"
                    "\n",
                    corner.x, corner.y, size.x, size.y, fill);
  }

  void image(const Image& picture, FigurePoint corner, FigurePoint size) {
    // Pixels large enough to see are data, and are not to be smoothed over.
    const bool coarse = size.x > picture.size.width && size.y > picture.size.height;
    body_ += fmt::format(
        R"(<image x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" preserveAspectRatio="none"{} xlink:href="data:image/png;base64,)",
        corner.x, corner.y, size.x, size.y,
        coarse ? R"( image-rendering="optimizeSpeed" style="image-rendering:pixelated")" : "");
    body_ += base64(encodePng(picture));
    body_ += "\"/>\n";
    box(corner, size, "none");
  }

  void line(FigurePoint from, FigurePoint direction, double length,
            std::string_view stroke = R"(stroke="black")") {
    body_ +=
        fmt::format(R"(<line x1="{:.2f}" y1="{:.2f}" x2="{:.2f}" y2="{:.2f}" {}/>)"
                    "\n",
                    from.x, from.y, from.x + direction.x * length, from.y + direction.y * length, stroke);
  }

  /// `at` is level with the middle of the digits.
  void text(FigurePoint at, std::string_view anchor, std::string_view content,
            std::string_view attributes = "") {
    body_ += fmt::format(R"(<text x="{:.2f}" y="{:.2f}" text-anchor="{}"{}>{}</text>)"
                         "\n",
                         at.x, at.y + toBaseline, anchor, attributes, xmlEscaped(content));
    include({at.x - fontSize / 2, at.y - lineHeight / 2});
    include({at.x + fontSize / 2, at.y + lineHeight / 2});
  }

  /// In an oblique view the tick runs on across the picture, since its rate has its value only on that line.
  void rateTick(FigurePoint at, FigurePoint inwards, bool oblique) {
    line(at, inwards, -tickLength);
    if (!oblique) return;
    const auto reach = [](double start, double step, double side) {
      return step == 0 ? INFINITY : ((step > 0 ? side : 0) - start) / step;
    };
    line(at, inwards, std::min(reach(at.x, inwards.x, extent_.x), reach(at.y, inwards.y, extent_.y)),
         R"(stroke="gray" stroke-width="0.4" stroke-dasharray="2 2")");
  }

  void drawBottomAxis(const FigureAxis& axis, std::string_view title, bool oblique) {
    if (title.empty()) return;
    const std::vector<Tick> ticks = ticksAcross(axis.from, axis.to, extent_.x);
    const double labelsAt = extent_.y + labelGap + fontSize / 2;
    body_ += "<g id=\"bottom-axis\">\n";
    for (const Tick& tick : ticks) {
      const double x = (tick.value - axis.from) / (axis.to - axis.from) * extent_.x;
      rateTick({x, extent_.y}, axis.inwards, oblique);
      text({x, labelsAt}, "middle", withMinusSigns(tick.label));
      include({x - widestLabel(ticks) / 2, 0});
      include({x + widestLabel(ticks) / 2, 0});
    }
    text({extent_.x / 2, labelsAt + lineHeight + 2}, "middle", title, R"( font-style="italic")");
    body_ += "</g>\n";
  }

  void drawLeftAxis(const FigureAxis& axis, std::string_view title, bool oblique) {
    if (title.empty()) return;
    const std::vector<Tick> ticks = ticksUp(axis.from, axis.to, extent_.y);
    body_ += "<g id=\"left-axis\">\n";
    for (const Tick& tick : ticks) {
      const double y = (axis.to - tick.value) / (axis.to - axis.from) * extent_.y;
      rateTick({0, y}, axis.inwards, oblique);
      text({-labelGap, y}, "end", withMinusSigns(tick.label));
    }
    const FigurePoint at{-labelGap - widestLabel(ticks) - fontSize, extent_.y / 2};
    const bool word = std::ranges::count_if(title, startsCharacter) > 2;
    text(at, "middle", title, R"( font-style="italic")" + (word ? turnedAbout(at) : ""));
    body_ += "</g>\n";
  }

  void drawLegend(const std::vector<LegendEntry>& legend, std::string_view title) {
    constexpr double columnWidth = barWidth + tickLength + 6 * characterWidth;
    const auto room = static_cast<std::size_t>(extent_.y / lineHeight) - 1;
    const std::size_t columns = (legend.size() + room - 1) / room;
    const std::size_t rows = (legend.size() + columns - 1) / columns;
    body_ += "<g id=\"legend\">\n";
    text({extent_.x + barGap, barWidth / 2}, "start", title);
    for (std::size_t index = 0; index < legend.size(); ++index) {
      const std::size_t column = index / rows;
      const FigurePoint corner{extent_.x + barGap + static_cast<double>(column) * columnWidth,
                               static_cast<double>(index % rows + 1) * lineHeight};
      box(corner, {barWidth, barWidth}, hexOf(legend[index].colour));
      text({corner.x + barWidth + tickLength, corner.y + barWidth / 2}, "start", legend[index].label);
      include({corner.x + columnWidth, corner.y});
    }
    body_ += "</g>\n";
  }

  void drawColourBar(const Scene& scene) {
    const Palette& palette = scene.palette;
    constexpr int rows = 1024;
    const double top = palette.chaos.reach();
    const double bottom = isSigned(scene.show) ? -palette.order.reach() : 0;
    Field ramp{.size = {1, rows}};
    for (int row = 0; row < rows; ++row) {
      ramp.exponents.push_back(static_cast<float>(top + (bottom - top) * (row + 0.5) / rows));
    }
    const double left = extent_.x + barGap;
    const double labelsAt = left + barWidth + labelGap;
    const double height = extent_.y - 2 * swatchPitch;
    body_ += "<g id=\"colour-bar\">\n";
    image(Colourer(palette).colour(ramp), {left, swatchPitch}, {barWidth, height});
    box({left, 0}, {barWidth, barWidth}, hexOf(palette.plusInfinity));
    text({labelsAt, barWidth / 2 - 1}, "start", "+∞");
    if (isSigned(scene.show)) {
      box({left, extent_.y - barWidth}, {barWidth, barWidth}, hexOf(palette.minusInfinity));
      text({labelsAt, extent_.y - barWidth / 2 + 1}, "start", "−∞");
    }
    const std::vector<Tick> ticks = ticksUp(bottom, top, height);
    for (const Tick& tick : ticks) {
      const double y = swatchPitch + (top - tick.value) / (top - bottom) * height;
      line({left + barWidth, y}, {1, 0}, tickLength);
      text({labelsAt, y}, "start", withMinusSigns(tick.label));
    }
    const FigurePoint title{labelsAt + widestLabel(ticks) + fontSize, extent_.y / 2};
    text(title, "middle", shownTitle(scene), turnedAbout(title));
    body_ += "</g>\n";
  }

  void drawCaption(const std::string& caption) {
    constexpr double capitalWidth = 0.7 * fontSize;
    const auto lines = wrappedLines(caption, static_cast<std::size_t>(high_.x / capitalWidth));
    double y = 2 - lineHeight * static_cast<double>(lines.size());
    for (const std::string_view part : lines) {
      text({0, y}, "start", part);
      y += lineHeight;
    }
  }

  FigurePoint extent_;
  FigurePoint low_;  ///< With high_, the corners of all that is drawn.
  FigurePoint high_;
  std::string body_;
};

}  // namespace

void writeFigure(const WriterContext& context, const Image& picture) {
  Figure(context.scene, picture).write(context.file, context.scene, context.sceneText);
}

}  // namespace lyapunov
