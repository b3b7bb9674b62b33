#include "engine/measure/rounding_noise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "engine/measure/difference.hpp"

namespace lyapunov {
namespace {

constexpr int twinCount = 8;
constexpr int noTwin = twinCount;
/// A noisy pixel strays if it is off by more than this many times the range of its twins.
constexpr int twinRanges = 3;
/// Noisy pixels may differ this much more on average than the twins', and lean this share of that to one
/// side.
constexpr double mostScatter = 1.5;
constexpr double mostLean = 0.25;
constexpr double allowedErrors = 4.5;
/// A miss is in a blot if so many of the 7 x 7 pixels round it miss too. Rounding scatters its misses: on the
/// presets, fewer than a quarter do.
constexpr int blotReach = 3;
constexpr int blotMisses = 20;

/// Downwards, since a rate just past 4 escapes. The steps are a few roundings, or one where more would show
/// as a shift.
Range nudgedRange(Range range, int steps, Precision precision, int samples) {
  const double epsilon = precision == Precision::F64 ? std::numeric_limits<double>::epsilon()
                                                     : std::numeric_limits<float>::epsilon();
  const double rounding = epsilon * std::max(std::abs(range.from), std::abs(range.to));
  const double step = std::clamp(std::abs(range.span()) / samples / (16 * twinCount), rounding, 4 * rounding);
  return {range.from - steps * step, range.to - steps * step};
}

/// Whether each pixel has the colour of the one so far to its left and above it.
bool repeatsAlong(const Image& image, int left, int up) {
  const auto [width, height] = image.size;
  for (std::int64_t row = up; row < height; ++row) {
    const auto at = image.bytes.begin() + 3 * (row * width + left);
    if (!std::equal(at, at + 3L * (width - left), at - 3L * (up * width + left))) return false;
  }
  return true;
}

bool isExplained(int levels, int amongTwins, int allowed) {
  return levels <= allowed + twinRanges * amongTwins;
}

double missesInBlots(const std::vector<bool>& misses, Size size) {
  const auto missAt = [&](std::int64_t column, std::int64_t row) {
    return column >= 0 && column < size.width && row >= 0 && row < size.height &&
           misses[row * size.width + column];
  };
  double blotted = 0;
  for (std::int64_t pixel = 0; pixel < size.pixels(); ++pixel) {
    if (!misses[pixel]) continue;
    int around = 0;
    for (int down = -blotReach; down <= blotReach; ++down) {
      for (int across = -blotReach; across <= blotReach; ++across)
        around += missAt(pixel % size.width + across, pixel / size.width + down) ? 1 : 0;
    }
    if (around >= blotMisses) ++blotted;
  }
  return blotted;
}

}  // namespace

struct RoundingNoise::Tally {
  double steadyMisses = 0;
  double noisyMisses = 0;
  double blotted = 0;
  /// Sums over the noisy pixels.
  double noisy = 0;
  double levels = 0;
  double squares = 0;
  std::array<double, 3> lean{};
};

RoundingNoise::RoundingNoise(const Scene& scene, const std::function<Image(const Scene&)>& draw) {
  const Size samples = scene.fieldSize();
  const int side = std::max(samples.width, samples.height);
  for (int index = 0; index < twinCount; ++index) {
    Scene twin = scene;
    twin.view.a = nudgedRange(scene.view.a, index, scene.precision, side);
    twin.view.b = nudgedRange(scene.view.b, index, scene.precision, side);
    // A volume's rays meet other rates only if they move with its box.
    for (std::optional<VolumePoint>* point : {&twin.volume.eye, &twin.volume.target}) {
      if (!*point) continue;
      auto& [up, across, depth] = **point;
      (scene.view.swapAxes ? across : up) += twin.view.a.from - scene.view.a.from;
      (scene.view.swapAxes ? up : across) += twin.view.b.from - scene.view.b.from;
    }
    twins_.push_back(draw(twin));
  }
  const Image& first = twins_.front();
  const bool flatRows = repeatsAlong(first, 1, 0);
  if (flatRows != repeatsAlong(first, 0, 1)) copies_ = flatRows ? first.size.width : first.size.height;
}

int RoundingNoise::levelsAmongTwins(std::size_t pixel, int skipped) const {
  int levels = 0;
  for (std::size_t channel = 3 * pixel; channel < 3 * pixel + 3; ++channel) {
    std::uint8_t least = 255;
    std::uint8_t most = 0;
    for (int index = 0; index < twinCount; ++index) {
      if (index == skipped || index == skipped + 1) continue;
      least = std::min(least, twins_[index].bytes[channel]);
      most = std::max(most, twins_[index].bytes[channel]);
    }
    levels = std::max(levels, most - least);
  }
  return levels;
}

double RoundingNoise::steadyShare() const {
  const std::int64_t pixels = twins_.front().size.pixels();
  std::int64_t steady = 0;
  for (std::int64_t pixel = 0; pixel < pixels; ++pixel)
    steady += levelsAmongTwins(pixel, noTwin) == 0 ? 1 : 0;
  return static_cast<double>(steady) / static_cast<double>(pixels);
}

RoundingNoise::Tally RoundingNoise::tally(const Image& one, const Image& other, int levels,
                                          int skipped) const {
  Tally sums;
  std::vector<bool> misses(one.size.pixels());
  for (std::size_t pixel = 0; 3 * pixel < one.bytes.size(); ++pixel) {
    const int apart = levelsApart(one, other, pixel);
    const int amongTwins = levelsAmongTwins(pixel, skipped);
    misses[pixel] = !isExplained(apart, amongTwins, levels);
    if (misses[pixel]) ++(amongTwins == 0 ? sums.steadyMisses : sums.noisyMisses);
    if (amongTwins == 0) continue;
    ++sums.noisy;
    sums.levels += apart;
    sums.squares += apart * apart;
    for (std::size_t channel = 0; channel < 3; ++channel)
      sums.lean[channel] += other.bytes[3 * pixel + channel] - one.bytes[3 * pixel + channel];
  }
  sums.blotted = missesInBlots(misses, one.size);
  return sums;
}

std::string RoundingNoise::fault(const Image& expected, const Image& actual,
                                 PictureTolerance tolerance) const {
  const int levels = std::max(1, tolerance.levels);
  const Tally found = tally(expected, actual, levels, noTwin);
  // Twins can agree by chance. Two of them, judged by the others, show how often right pictures then miss.
  Tally usual;
  constexpr int pairs = twinCount / 2;
  for (int first = 0; first < twinCount; first += 2) {
    const Tally pair = tally(twins_[first], twins_[first + 1], levels, first);
    for (const auto sum : {&Tally::steadyMisses, &Tally::noisyMisses, &Tally::blotted, &Tally::noisy,
                           &Tally::levels, &Tally::squares})
      usual.*sum += pair.*sum / pairs;
  }

  const auto byChance = [&](double misses) {
    return 2 * misses + allowedErrors * (std::sqrt(misses * copies_) + copies_);
  };
  const double spared = tolerance.share * static_cast<double>(expected.size.pixels());
  if (found.steadyMisses > spared + byChance(usual.steadyMisses))
    return fmt::format("{} pixels differ that rounding does not move", found.steadyMisses);
  if (found.noisyMisses > spared + byChance(usual.noisyMisses))
    return fmt::format("{} pixels differ by far more than rounding moves them", found.noisyMisses);
  if (found.blotted > spared + 2 * usual.blotted)
    return "pixels differ in a solid patch, where rounding would scatter them";
  if (found.noisy == 0) return {};

  const double scatter = usual.levels / std::max(1.0, usual.noisy);
  const double meanSquare = std::max(found.squares / found.noisy, usual.squares / std::max(1.0, usual.noisy));
  const double slack = tolerance.levels + 255 * spared / found.noisy +
                       allowedErrors * std::sqrt(meanSquare * copies_ / found.noisy);
  if (found.levels / found.noisy > mostScatter * scatter + slack) {
    return fmt::format(
        "noisy pixels differ by {:.2f} colour levels on average, where rounding explains {:.2f}",
        found.levels / found.noisy, scatter);
  }
  const double lean = std::abs(std::ranges::max(found.lean, {}, [](double sum) { return std::abs(sum); }));
  if (lean / found.noisy > mostLean * scatter + slack)
    return fmt::format("noisy pixels differ by {:.2f} colour levels in one direction", lean / found.noisy);
  return {};
}

void RoundingNoise::excuse(const Image& expected, const Image& actual, Image& difference) const {
  constexpr std::array<std::uint8_t, 3> blue{40, 90, 190};
  for (std::size_t pixel = 0; 3 * pixel < expected.bytes.size(); ++pixel) {
    const int apart = levelsApart(expected, actual, pixel);
    const int amongTwins = apart > 0 ? levelsAmongTwins(pixel, noTwin) : 0;
    if (amongTwins > 0 && isExplained(apart, amongTwins, 1))
      std::ranges::copy(blue, &difference.bytes[3 * pixel]);
  }
}

}  // namespace lyapunov
