#include "app/explorer/model/glide.hpp"

#include <cmath>

namespace lyapunov::explorer {
namespace {

/// The time in which half of what is left is covered: soft to the eye, yet over in about a tenth of a second.
constexpr double glideHalfLife = 0.022;

/// Takes `share` of `left`, or all of it if less than `least` would stay.
double takeShare(double& left, double share, double least) {
  const double taken = std::abs(left * (1 - share)) < least ? left : left * share;
  left -= taken;
  return taken;
}

double takePixels(double& left, double share) {
  const double taken = std::copysign(std::ceil(std::abs(left) * share), left);
  left -= taken;
  return taken;
}

}  // namespace

void Glide::add(const Motion& motion) {
  left_.shift.x += std::round(motion.shift.x);
  left_.shift.y += std::round(motion.shift.y);
  left_.doublings += motion.doublings;
  left_.degrees += motion.degrees;
  left_.stretch.x += motion.stretch.x;
  left_.stretch.y += motion.stretch.y;
  left_.lean += motion.lean;
  left_.travel = left_.travel + motion.travel;
}

Motion Glide::take(double seconds) {
  const double share = 1 - std::exp2(-seconds / glideHalfLife);
  return {{takePixels(left_.shift.x, share), takePixels(left_.shift.y, share)},
          takeShare(left_.doublings, share, 0.01),
          takeShare(left_.degrees, share, 0.2),
          {takeShare(left_.stretch.x, share, 0.01), takeShare(left_.stretch.y, share, 0.01)},
          takeShare(left_.lean, share, 0.004),
          {takeShare(left_.travel.x, share, 0.004), takeShare(left_.travel.y, share, 0.004),
           takeShare(left_.travel.z, share, 0.004)}};
}

}  // namespace lyapunov::explorer
