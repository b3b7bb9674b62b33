#include "engine/formats/svg/figure_axes.hpp"

#include <cmath>

#include "engine/base/maths.hpp"

namespace lyapunov {

FigureAxes figureAxes(const Grid& grid, FigurePoint extent) {
  const Size size = grid.size();
  // The direction in which a rate rises fastest.
  const auto rise = [&](double Rates::*rate) {
    const double x = grid.perColumn().*rate * size.width / extent.x;
    const double y = grid.perRow().*rate * size.height / extent.y;
    const double length = maths::hypot(x, y);
    return FigurePoint{x / length, y / length};
  };
  const FigurePoint a = rise(&Rates::a);
  const FigurePoint b = rise(&Rates::b);
  const bool aAcross = std::abs(a.x * b.y) > std::abs(b.x * a.y);
  const auto across = aAcross ? &Rates::a : &Rates::b;
  const auto up = aAcross ? &Rates::b : &Rates::a;
  const FigurePoint acrossRise = aAcross ? a : b;
  const FigurePoint upRise = aAcross ? b : a;
  const Rates corner = grid.at(0, size.height);
  return {.bottom = {.letter = aAcross ? 'A' : 'B',
                     .from = corner.*across,
                     .to = grid.at(size.width, size.height).*across,
                     .inwards = {acrossRise.x > 0 ? acrossRise.y : -acrossRise.y, -std::abs(acrossRise.x)}},
          .left = {.letter = aAcross ? 'B' : 'A',
                   .from = corner.*up,
                   .to = grid.at(0, 0).*up,
                   .inwards = {std::abs(upRise.y), upRise.y > 0 ? -upRise.x : upRise.x}}};
}

}  // namespace lyapunov
