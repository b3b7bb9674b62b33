#include "engine/formats/svg/figure.hpp"

#include <algorithm>
#include <cmath>

#include "engine/colour/colourer.hpp"
#include "engine/formats/svg/figure_words.hpp"
#include "engine/formats/svg/page.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

// The origin is the picture's top left corner.
constexpr double longerSide = 340;  // With its labels the figure spans a page's 16 cm of text.
constexpr double leastSide = 110;   // A thin picture is stretched, to leave room for its axis.
constexpr double barGap = 14;
constexpr double barWidth = 10;
constexpr double swatchPitch = 15;

class PictureFigure : public Page {
 public:
  PictureFigure(const Scene& scene, const Image& picture) {
    const double scale = longerSide / std::max(scene.size.width, scene.size.height);
    extent_ = {std::max(leastSide, scene.size.width * scale), std::max(leastSide, scene.size.height * scale)};
    image(picture, {{}, extent_});
    if (!isVolume(scene)) drawAxes(scene);
    const std::vector<LegendEntry> legend = periodLegend(scene);
    const std::string label = scene.figure.barLabel.value_or(shownTitle(scene));
    legend.empty() ? drawColourBar(scene, label) : drawLegend(legend, label);
  }

 private:
  /// In an oblique view a tick runs on across the picture, since its rate has its value only on that line.
  void drawRateLine(FigurePoint at, FigurePoint inwards) {
    const auto reach = [](double start, double step, double side) {
      return step == 0 ? INFINITY : ((step > 0 ? side : 0) - start) / step;
    };
    line(at, inwards, std::min(reach(at.x, inwards.x, extent_.x), reach(at.y, inwards.y, extent_.y)),
         R"(stroke="gray" stroke-width="0.4" stroke-dasharray="2 2")");
  }

  void drawAxes(const Scene& scene) {
    const FigureAxes axes = figureAxes(Grid(scene.view, scene.fieldSize()), extent_);
    const PageBox frame{{}, extent_};
    for (const FigureAxis* axis : {&axes.bottom, &axes.left}) {
      const NumberName& number = axis->letter == 'A' ? scene.axes.a : scene.axes.b;
      if (!isDrawnAxis(scene, number)) continue;
      const PageLabel label{axisTitle(number), true};
      const Range range{axis->from, axis->to};
      const bool across = axis == &axes.bottom;
      across ? bottomAxis(frame, range, label.unless(scene.figure.xLabel))
             : leftAxis("left-axis", frame, range, label.unless(scene.figure.yLabel));
      if (!axes.oblique()) continue;
      for (const Tick& tick : across ? ticksAcross(range, extent_.x) : ticksUp(range, extent_.y)) {
        drawRateLine(across ? FigurePoint{frame.x(range, tick.value), extent_.y}
                            : FigurePoint{0, frame.y(range, tick.value)},
                     axis->inwards);
      }
    }
  }

  void drawLegend(const std::vector<LegendEntry>& legend, std::string_view label) {
    constexpr double columnWidth = barWidth + tickLength + 3.5 * fontSize;
    const auto room = static_cast<std::size_t>(extent_.y / lineHeight) - 1;
    const std::size_t rows = divideUp(legend.size(), divideUp(legend.size(), room));
    add("<g id=\"legend\">\n");
    text({extent_.x + barGap, barWidth / 2}, "start", label);
    for (std::size_t index = 0; index < legend.size(); ++index) {
      const std::size_t column = index / rows;
      const FigurePoint corner{extent_.x + barGap + static_cast<double>(column) * columnWidth,
                               static_cast<double>(index % rows + (label.empty() ? 0 : 1)) * lineHeight};
      box({corner, {barWidth, barWidth}}, hexOf(legend[index].colour));
      text({corner.x + barWidth + tickLength, corner.y + barWidth / 2}, "start", legend[index].label);
    }
    add("</g>\n");
  }

  void drawColourBar(const Scene& scene, const std::string& label) {
    const Palette& palette = scene.palette;
    const auto [range, ramp] = colourBar(scene);
    const double left = extent_.x + barGap;
    const double labelsAt = left + barWidth + labelGap;
    const PageBox bar{{left, swatchPitch}, {barWidth, extent_.y - 2 * swatchPitch}};
    add("<g id=\"colour-bar\">\n");
    image(ramp, bar);
    box({{left, 0}, {barWidth, barWidth}}, hexOf(palette.plusInfinity));
    text({labelsAt, barWidth / 2 - 1}, "start", "+∞");
    if (isSigned(scene.show)) {
      box({{left, extent_.y - barWidth}, {barWidth, barWidth}}, hexOf(palette.minusInfinity));
      text({labelsAt, extent_.y - barWidth / 2 + 1}, "start", "−∞");
    }
    const std::vector<Tick> ticks = ticksUp(range, bar.size.y);
    for (const Tick& tick : ticks) {
      line({bar.right(), bar.y(range, tick.value)}, {1, 0}, tickLength);
      tickLabel({labelsAt, bar.y(range, tick.value)}, "start", tick);
    }
    turnedLabel({labelsAt + widestLabel(ticks) + fontSize, extent_.y / 2}, 1, {label},
                extent_.y + 2 * swatchPitch);
    add("</g>\n");
  }

  FigurePoint extent_;
};

}  // namespace

void writeFigure(const WriterContext& context, const Image& picture) {
  const std::string title = context.scene.figure.title.value_or(figureCaption(context.scene));
  PictureFigure figure(context.scene, picture);
  figure.title(title);
  figure.write(context.file, title, context.sceneText);
}

}  // namespace lyapunov
