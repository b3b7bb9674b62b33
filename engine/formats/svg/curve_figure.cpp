#include "engine/formats/svg/curve_figure.hpp"

#include <algorithm>
#include <cmath>

#include "engine/formats/diagram.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/svg/figure_words.hpp"
#include "engine/formats/svg/page.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

constexpr double plotWidth = 390;  // With its labels the figure spans a page's 16 cm of text.
constexpr double diagramHeight = 190;
constexpr double plotHeight = 170;
constexpr double lonePlotHeight = 200;
constexpr double plotGap = 14;
/// About 370 dpi.
constexpr Size diagramPixels{2000, 974};
/// A finer line would not show in print, and would only lengthen the file.
constexpr std::size_t mostLineColumns = 4000;
/// Okabe and Ito's colours, which readers tell apart whatever their colour vision.
constexpr std::array<std::string_view, formula::maxVariables> lineColours{"#0072b2", "#d55e00", "#009e73",
                                                                          "#cc79a7", "#e69f00", "#56b4e9"};

/// Holds zero and the finite values, but for the tips of the dips where an exponent falls without bound.
Range valuesRange(std::vector<double> values, Show show) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  values.push_back(0);
  std::ranges::sort(values);
  const double most = values.back();
  const double usualLeast = std::min(0.0, values[values.size() / 50]);
  const double least = std::max(values.front(), usualLeast - 0.25 * (most - usualLeast));
  if (!std::isnormal(most - least)) return {isSigned(show) ? -1.0 : 0.0, 1};
  constexpr double longestPlottedPeriod = 32;
  if (show == Show::Period) return {0, 1.15 * std::clamp(most, 4.0, longestPlottedPeriod)};
  const double margin = 0.06 * (most - least);
  return {least - (show == Show::Error ? 0 : margin), most + margin};
}

class CurveFigure : public Page {
 public:
  explicit CurveFigure(const CurveValues& curve)
      : curve_(curve),
        scene_(curve.scene),
        channels_(plottedChannels(scene_)),
        factor_(unitFactor(scene_.figure.unit, scene_.show)) {
    const FigureStyle& style = scene_.figure;
    const bool diagram = !curve.settled.empty();
    plot_ = {{0, diagram ? diagramHeight + plotGap : 0}, {plotWidth, diagram ? plotHeight : lonePlotHeight}};
    std::vector<double> all;
    for (const Show channel : channels_) {
      for (const double value : curve.channels.at(channel)) all.push_back(value * factor_);
    }
    values_ = style.yRange.value_or(valuesRange(std::move(all), scene_.show));
    const double labelsWidth = diagram ? drawDiagram() : 0;
    drawPlot();
    bottomAxis(plot_, curve.range, PageLabel{curveAxisTitle(scene_, curve.axis), true}.unless(style.xLabel));
    const std::string label =
        channels_.size() > 1 ? fmt::format("λ ({})", unitText(scene_)) : shownTitle(scene_);
    leftAxis("left-axis", plot_, values_, PageLabel{label}.unless(style.yLabel), labelsWidth);
  }

 private:
  /// Gives the room that the ticks' labels of both plots take.
  double drawDiagram() {
    const PageBox frame{{}, {plotWidth, diagramHeight}};
    const Range range = scene_.figure.diagramRange.value_or(settledRange(curve_.settled));
    Image picture{diagramPixels};
    for (const std::uint8_t ink : diagramInk(curve_.settled, range, diagramPixels, true))
      picture.bytes.insert(picture.bytes.end(), 3, static_cast<std::uint8_t>(255 - ink));
    image(picture, frame);
    for (const Tick& tick : ticksAcross(curve_.range, plotWidth))
      line({frame.x(curve_.range, tick.value), diagramHeight}, {0, 1}, tickLength);
    const double labelsWidth =
        std::max(widestLabel(ticksUp(range, diagramHeight)), widestLabel(ticksUp(values_, plotHeight)));
    const std::string variable = typeset(syntaxOf(scene_).variables.front());
    const PageLabel label = isFlow(scene_) ? PageLabel{"Maxima of " + variable} : PageLabel{variable, true};
    leftAxis("diagram-axis", frame, range, label.unless(scene_.figure.diagramLabel), labelsWidth);
    return labelsWidth;
  }

  /// A line through the values, with gaps where orbits escape. Periods are dots.
  std::string pathOf(const std::vector<double>& values) const {
    const bool dots = scene_.show == Show::Period;
    const std::size_t stride = dots ? 1 : divideUp(values.size(), mostLineColumns);
    std::string path;
    bool joined = false;
    for (std::size_t first = 0; first < values.size(); first += stride) {
      const auto begin = values.begin() + static_cast<std::ptrdiff_t>(first);
      const auto [low, high] = std::minmax_element(
          begin, begin + static_cast<std::ptrdiff_t>(std::min(stride, values.size() - first)));
      for (auto value = std::min(low, high);; value = std::max(low, high)) {
        const bool shown = *value != INFINITY && !(dots && *value == 0);
        if (shown) {
          const double y = std::clamp(plot_.y(values_, *value * factor_), -10 * plotHeight, 20 * plotHeight);
          path +=
              fmt::format("{}{:.2f} {:.2f}{}", joined ? "L" : "\nM",
                          plot_.x(curve_.range, curve_.at[value - values.begin()]), y, joined ? "" : "h0");
        }
        joined = shown && !dots;
        if (value == std::max(low, high)) break;
      }
    }
    return path;
  }

  /// Writes its period over each run of dots that has room for it.
  void drawPeriods(const std::vector<double>& periods) {
    const double pitch = plotWidth / static_cast<double>(periods.size());
    for (std::size_t first = 0, end = 0; first < periods.size(); first = end) {
      const double period = periods[first];
      while (end < periods.size() && periods[end] == period) ++end;
      const double y = plot_.y(values_, period) - labelGap;
      const bool fits = y > plot_.corner.y + fontSize / 2 && y < plot_.bottom() - labelGap;
      if (period > 0 && fits && static_cast<double>(end - first) * pitch >= fontSize)
        text({static_cast<double>(first + end) / 2 * pitch, y}, "middle", fmt::to_string(period));
    }
  }

  void drawPlot() {
    if (isSigned(scene_.show) && values_.from < 0 && values_.to > 0)
      line({0, plot_.y(values_, 0)}, {1, 0}, plotWidth,
           R"(stroke="gray" stroke-width="0.4" stroke-dasharray="3 2")");
    add(fmt::format(R"x(<clipPath id="plot"><rect y="{}" width="{}" height="{}"/></clipPath>
<g id="curves" clip-path="url(#plot)" fill="none" stroke-width="{}" stroke-linejoin="round" stroke-linecap="round">
)x",
                    plot_.corner.y, plotWidth, plot_.size.y, scene_.show == Show::Period ? 1.8 : 0.7));
    for (std::size_t index = channels_.size(); index-- > 0;) {
      add(fmt::format("<path id=\"{}\" stroke=\"{}\" d=\"{}\"/>\n",
                      showNames.at(static_cast<std::size_t>(channels_[index])),
                      channels_.size() > 1 ? lineColours.at(index) : "black",
                      pathOf(curve_.channels.at(channels_[index]))));
    }
    add("</g>\n");
    box(plot_);
    if (scene_.show == Show::Period) drawPeriods(curve_.channels.at(Show::Period));
    if (channels_.size() == 1) return;
    add("<g id=\"legend\">\n");
    for (std::size_t index = 0; index < channels_.size(); ++index) {
      const FigurePoint at{plotWidth + labelGap,
                           plot_.corner.y + lineHeight * (static_cast<double>(index) + 0.5)};
      line(at, {1, 0}, fontSize, fmt::format(R"(stroke="{}" stroke-width="1.5")", lineColours.at(index)));
      text({at.x + lineHeight, at.y}, "start", exponentSymbol(index));
    }
    add("</g>\n");
  }

  const CurveValues& curve_;
  const Scene& scene_;
  std::vector<Show> channels_;
  double factor_;
  PageBox plot_;
  Range values_;
};

}  // namespace

std::vector<Show> plottedChannels(const Scene& scene) {
  std::vector<Show> channels;
  for (int index = 0; scene.show < Show::Sum && index < static_cast<int>(scene.show); ++index)
    channels.push_back(static_cast<Show>(index));
  channels.push_back(scene.show);
  return channels;
}

void writeCurveFigure(PendingFile& file, const CurveValues& curve) {
  const std::string title = curve.scene.figure.title.value_or(curveCaption(curve.scene, curve.axis));
  CurveFigure figure(curve);
  figure.title(title);
  figure.write(file, title, sceneToToml(curve.scene));
}

}  // namespace lyapunov
