#include "app/library/figure.hpp"

#include "engine/formats/svg/figure_words.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::api {
namespace {

Colour colourFrom(Rgb colour) { return {colour.red, colour.green, colour.blue}; }

}  // namespace

Figure figureOf(const Scene& scene) {
  const Grid grid(scene.view, scene.size);
  const auto corner = [&](int x, int y) {
    const auto [a, b] = grid.at(x, y);
    return scene.view.swapAxes ? std::array{a, b} : std::array{b, a};
  };
  const FigureStyle& style = scene.figure;
  const ColourBar bar = colourBar(scene);
  Figure figure{
      .title = style.title.value_or(figureCaption(scene)),
      .acrossLabel = style.xLabel.value_or(axisTitle(acrossOf(scene))),
      .upLabel = style.yLabel.value_or(axisTitle(upOf(scene))),
      .valueLabel = style.barLabel.value_or(shownTitle(scene)),
      .hasRange = {isDrawnAxis(scene, acrossOf(scene)), isDrawnAxis(scene, upOf(scene))},
      .corners = {corner(0, scene.size.height), corner(scene.size.width, scene.size.height), corner(0, 0)},
      .barEnds = {bar.range.from, bar.range.to},
      .infinities = {colourFrom(scene.palette.minusInfinity), colourFrom(scene.palette.plusInfinity)}};
  const std::vector<std::uint8_t>& bytes = bar.ramp.bytes;
  for (std::size_t end = bytes.size(); end > 0; end -= 3)
    figure.bar.push_back({bytes[end - 3], bytes[end - 2], bytes[end - 1]});
  for (const LegendEntry& entry : periodLegend(scene))
    figure.legend.emplace_back(entry.label, colourFrom(entry.colour));
  return figure;
}

}  // namespace lyapunov::api
