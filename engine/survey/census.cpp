#include "engine/survey/census.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/base/median.hpp"
#include "engine/base/text.hpp"
#include "engine/formula/system.hpp"

namespace lyapunov {
namespace {

/// Palettes serve as they are down to this scale. Far below it, exposure takes the medians to these
/// exponents.
constexpr double brightScale = 0.15;
constexpr double shownOrder = 0.3;
constexpr double shownChaos = 0.5;
/// The median of this many pixels is trusted as much as the whole's.
constexpr double trustedPixels = 8;
/// Exposure sets in as the bright share falls from a half to this. The median alone would jump, where a
/// window of faint order grows past half of a sea of strong chaos.
constexpr double dimShare = 0.35;

/// from^(1 - share) * to^share by square roots, which unlike libm's pow give the same bits on every machine.
double geometricBetween(double from, double to, double share) {
  if (share >= 1) return to;
  double root = to / from;
  for (int bit = 0; bit < 16; ++bit) {
    root = std::sqrt(root);
    share *= 2;
    if (share < 1) continue;
    from *= root;
    share -= 1;
  }
  return from;
}

double leaningScale(const std::vector<double>& sizes, double whole) {
  const auto count = static_cast<double>(sizes.size());
  return sizes.empty() ? whole : geometricBetween(whole, medianOf(sizes), count / (count + trustedPixels));
}

double leastResolved(double duration) { return std::min(brightScale, formula::neutralBits / duration); }

std::vector<double> quantilesOf(std::vector<double> sizes, double range) {
  constexpr int intervals = 16;
  // The very least and greatest of a sample are chance.
  constexpr double tail = 0.004;
  if (std::ssize(sizes) <= intervals) return {0, range};
  std::ranges::sort(sizes);
  std::vector<double> quantiles;
  for (int index = 0; index <= intervals; ++index) {
    const double rank = (tail + (1 - 2 * tail) * index / intervals) * static_cast<double>(sizes.size());
    quantiles.push_back(
        std::min(maxGradientRange, roundedToDigits(sizes[static_cast<std::size_t>(rank)], 6)));
  }
  return quantiles;
}

}  // namespace

Census::Census(const Field& field, double duration) {
  std::vector<double> order;
  std::vector<double> chaos;
  for (const float exponent : field.exponents) {
    if (!std::isfinite(exponent)) continue;
    const double size = std::abs(exponent);
    ++finite;
    brightShare += size >= brightScale ? 1 : 0;
    if (size > 0 && size >= leastResolved(duration)) (exponent < 0 ? order : chaos).push_back(size);
  }
  brightShare = finite == 0 ? 1 : brightShare / finite;
  std::vector<double> all = order;
  all.insert(all.end(), chaos.begin(), chaos.end());
  resolved = static_cast<int>(all.size());
  ordered = static_cast<int>(order.size());
  scale = medianOf(all);
  orderScale = leaningScale(order, scale);
  chaosScale = leaningScale(chaos, scale);
}

Exposure Census::exposure(double released) const {
  if (isBlank()) return {};
  const double share = std::max({0.0, released, (0.5 - brightShare) / (0.5 - dimShare)});
  const auto factor = [&](double size, double shown) {
    const double full =
        size >= brightScale || size == 0 ? 1 : size / (size + shown * (1 - size / brightScale));
    return roundedToDigits(geometricBetween(1, full, share), 3);
  };
  return {factor(orderScale, shownOrder), factor(chaosScale, shownChaos)};
}

void measureQuantiles(Palette& palette, const Field& field, double duration) {
  for (const auto& [gradient, sign] : {std::pair(&palette.order, -1.0), {&palette.chaos, 1.0}}) {
    std::vector<double> sizes;
    for (const double exponent : field.exponents) {
      if (std::isfinite(exponent) && sign * exponent >= leastResolved(duration))
        sizes.push_back(sign * exponent);
    }
    gradient->quantiles = quantilesOf(std::move(sizes), gradient->range);
  }
}

Exposure Census::exposureAtAnyScale() const {
  if (isBlank() || scale == 0) return {};
  return {roundedToDigits(std::min(orderScale / shownOrder, 1e5), 3),
          roundedToDigits(std::min(chaosScale / shownChaos, 1e5), 3)};
}

Disagreement disagreementOfPeriods(const Field& shorter, const Field& longer) {
  Disagreement counts;
  for (std::size_t pixel = 0; pixel < longer.exponents.size(); ++pixel) {
    const float late = longer.exponents[pixel];
    if (late == 0 || std::isinf(late)) continue;
    ++counts.ordered;
    counts.wrong += shorter.exponents[pixel] != late ? 1 : 0;
  }
  return counts;
}

Disagreement disagreementOf(const Field& shorter, const Field& longer, double tolerance) {
  Disagreement counts;
  for (std::size_t pixel = 0; pixel < longer.exponents.size(); ++pixel) {
    const double early = shorter.exponents[pixel];
    const double late = longer.exponents[pixel];
    // An orbit that collapses has no finite exponent to settle on.
    if ((early >= 0 && late >= 0) || late == -HUGE_VAL) continue;
    ++counts.ordered;
    counts.wrong += std::abs(early - late) > tolerance ? 1 : 0;
  }
  return counts;
}

}  // namespace lyapunov
