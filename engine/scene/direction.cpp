#include "engine/scene/direction.hpp"

#include <cmath>
#include <numbers>

namespace lyapunov {

Direction direction(double degrees) {
  constexpr int lastTaylorTerm = 20;  // (pi/4)^20 / 20! is far below a double's rounding.
  const double turned = std::fmod(degrees, 360.0);
  const double quarters = std::round(turned / 90);
  const double angle = (turned - 90 * quarters) * (std::numbers::pi / 180);
  Direction result{1, 1};
  for (int n = lastTaylorTerm; n > 0; n -= 2) {
    result.cos = 1 - result.cos * angle * angle / (n * (n - 1));
    result.sin = 1 - result.sin * angle * angle / (n * (n + 1));
  }
  result.sin *= angle;
  for (int left = (static_cast<int>(quarters) + 4) % 4; left > 0; --left) result = {-result.sin, result.cos};
  return result;
}

double angleOf(double x, double y) {
  constexpr int halvings = 64;
  double angle = 0;
  double step = 90;
  for (int round = 0; round < halvings; ++round, step /= 2) {
    const auto [cos, sin] = direction(angle);
    const double ahead = y * cos - x * sin;
    if (ahead == 0) break;
    angle += std::copysign(step, ahead);
  }
  return angle;
}

}  // namespace lyapunov
