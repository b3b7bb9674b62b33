#include "engine/measure/difference.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace lyapunov {

double identicalShare(std::span<const float> one, std::span<const float> other) {
  const auto same = std::transform_reduce(one.begin(), one.end(), other.begin(), std::int64_t{0}, std::plus(),
                                          std::equal_to());
  return static_cast<double>(same) / static_cast<double>(one.size());
}

double identicalShare(const Field& one, const Field& other) {
  return one.light.empty() ? identicalShare(one.exponents, other.exponents)
                           : identicalShare(one.light, other.light);
}

int levelsApart(const Image& one, const Image& other, std::size_t pixel) {
  int levels = 0;
  for (std::size_t channel = 3 * pixel; channel < 3 * pixel + 3; ++channel)
    levels = std::max(levels, std::abs(one.bytes[channel] - other.bytes[channel]));
  return levels;
}

ImageDifference compareImages(const Image& one, const Image& other) {
  using Pixel = std::array<std::uint8_t, 3>;
  constexpr Pixel amber{255, 190, 0};
  constexpr Pixel red{255, 0, 40};
  ImageDifference difference{.picture = one};
  for (std::size_t at = 0; at < one.bytes.size(); at += 3) {
    const int levels = levelsApart(one, other, at / 3);
    const int brightness = one.bytes[at] + one.bytes[at + 1] + one.bytes[at + 2];
    difference.differingPixels += levels > 0 ? 1 : 0;
    difference.largestLevels = std::max(difference.largestLevels, levels);
    const auto grey = static_cast<std::uint8_t>(brightness / 9);
    const Pixel shown = levels == 0 ? Pixel{grey, grey, grey} : levels == 1 ? amber : red;
    std::ranges::copy(shown, &difference.picture.bytes[at]);
  }
  return difference;
}

}  // namespace lyapunov
