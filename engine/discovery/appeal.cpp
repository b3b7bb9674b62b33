#include "engine/discovery/appeal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "engine/base/maths.hpp"
#include "engine/base/median.hpp"

namespace lyapunov {
namespace {

constexpr Size spreadParts{7, 4};
constexpr Size layoutParts{12, 8};
constexpr std::array<std::array<int, 2>, 4> lineDirections{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

double orderIn(const Field& field, const Rect& area) {
  int ordered = 0;
  for (int row = area.top; row < area.top + area.height; ++row) {
    for (int column = area.left; column < area.left + area.width; ++column)
      ordered += field.at(column, row) < 0 ? 1 : 0;
  }
  return ordered / static_cast<double>(std::max<std::int64_t>(1, area.pixels()));
}

/// The share of order in each part, row by row.
std::vector<double> layoutOf(const Field& field, Size parts) {
  std::vector<double> shares;
  const auto [width, height] = field.size;
  for (int row = 0; row < parts.height; ++row) {
    for (int column = 0; column < parts.width; ++column) {
      shares.push_back(orderIn(field, {column * width / parts.width, row * height / parts.height,
                                       width / parts.width, height / parts.height}));
    }
  }
  return shares;
}

/// For each pixel of one kind, about how far it is to the nearest of the other, or to the field's edge.
std::vector<float> clearances(const Field& field, bool ordered) {
  const auto [width, height] = field.size;
  std::vector<float> distances(field.exponents.size());
  for (int row = 1; row < height - 1; ++row) {
    for (int column = 1; column < width - 1; ++column)
      distances[row * width + column] = (field.at(column, row) < 0) == ordered ? INFINITY : 0;
  }
  const auto relax = [&, across = width](int at, int way) {
    if (distances[at] == 0) return;
    const int behind = at - way * across;
    distances[at] =
        std::min({distances[at], std::min(distances[at - way], distances[behind]) + 1,
                  std::min(distances[behind - 1], distances[behind + 1]) + std::numbers::sqrt2_v<float>});
  };
  for (int at = 0; at < width * height; ++at) relax(at, 1);
  for (int at = width * height - 1; at >= 0; --at) relax(at, -1);
  return distances;
}

double medianOfOrder(const Field& field) {
  std::vector<float> sizes;
  for (const float exponent : field.exponents) {
    if (exponent < 0 && std::isfinite(exponent)) sizes.push_back(-exponent);
  }
  return medianOf(std::move(sizes));
}

/// From 0 in chaos to 1 on a superstable curve.
std::vector<float> orderTones(const Field& field, float scale) {
  std::vector<float> tones;
  tones.reserve(field.exponents.size());
  for (const float exponent : field.exponents)
    tones.push_back(exponent < 0 ? 1 - scale / (scale - exponent) : 0);
  return tones;
}

/// Slopes are added with their angles doubled, so that the two sides of a tube agree. What cancels has
/// turned.
double curlOf(const std::vector<float>& tones, const std::vector<float>& depths, Size size) {
  constexpr int partSide = 12;
  constexpr float fullSlope = 0.05F;
  const int across = divideUp(size.width, partSide);
  std::vector<std::complex<float>> sums(static_cast<std::size_t>(across) * divideUp(size.height, partSide));
  double total = 0;
  for (int at = 0; at < std::ssize(tones); ++at) {
    if (depths[at] < 2) continue;
    const std::complex slope(tones[at + 1] - tones[at - 1], tones[at + size.width] - tones[at - size.width]);
    const float square = std::norm(slope);
    if (square == 0) continue;
    const float weight = std::min(1.0F, std::sqrt(square) / fullSlope);
    sums[at / size.width / partSide * across + at % size.width / partSide] +=
        slope * slope * (weight / square);
    total += weight;
  }
  double agreeing = 0;
  for (const std::complex<float> sum : sums) agreeing += std::abs(sum);
  return total > 0 ? 1 - agreeing / total : 0;
}

void measureTexture(const Field& field, const std::vector<float>& depths, Features& features) {
  constexpr float speckStep = 0.12F;
  constexpr float veinStep = 0.04F;
  constexpr float veinDepth = 2;
  const auto [width, height] = field.size;
  const std::vector<float> tones = orderTones(field, static_cast<float>(features.scale));
  features.curl = curlOf(tones, depths, field.size);
  const double pixel = 1 / static_cast<double>(field.size.pixels());
  for (int row = 1; row < height - 1; ++row) {
    for (int at = row * width + 1; at < (row + 1) * width - 1; ++at) {
      float gentlest = 1;
      float ridge = 0;
      for (const auto& [right, down] : lineDirections) {
        const float before = tones[at] - tones[at - down * width - right];
        const float after = tones[at] - tones[at + down * width + right];
        gentlest = std::min(gentlest, std::abs(before + after) / 2);
        ridge = std::max(ridge, std::min(before, after));
      }
      if (gentlest > speckStep) {
        features.grain += pixel;
      } else if (ridge > veinStep && depths[at] > veinDepth) {
        features.veins += pixel;
      }
    }
  }
}

/// 1 at `best`, and 0.6 at `width` from it.
double bellAbout(double value, double best, double width) {
  return maths::exp(-(value - best) * (value - best) / (2 * width * width));
}

/// 1 up to `most`, and then as a bell.
double bellPast(double value, double most, double width) {
  return bellAbout(std::max(value, most), most, width);
}

}  // namespace

Features featuresOf(const Field& field) {
  const auto [width, height] = field.size;
  const double side = std::min(width, height);
  Features features{.order = orderIn(field, {0, 0, width, height}), .scale = medianOfOrder(field)};
  features.escape = static_cast<double>(std::ranges::count(field.exponents, INFINITY)) /
                    static_cast<double>(field.size.pixels());
  if (features.scale == 0) return features;

  const std::vector<float> depths = clearances(field, true);
  features.body = std::ranges::max(depths) / side;
  features.gap = std::ranges::max(clearances(field, false)) / side;
  measureTexture(field, depths, features);
  const std::vector<double> layout = layoutOf(field, spreadParts);
  for (const double share : layout)
    features.spread += std::min(1.0, 10 * std::min(share, 1 - share)) / static_cast<double>(layout.size());
  const double middle = orderIn(field, {width / 4, height / 4, width / 2, height / 2});
  features.focus = (middle - features.order) * 4 / 3;
  features.shapes = elongationOf(field);
  return features;
}

double appealOf(const Features& features, const Taste& taste) {
  if (features.body == 0) return 0;
  const double balance = bellAbout(features.order, taste.order, 0.2);
  const double subject = bellAbout(maths::log(features.body / taste.body), 0, 0.55) *
                         bellPast(-features.focus, -0.45, 0.3) * bellPast(features.gap, 0.2, 0.12);
  const double richness = features.spread * (0.25 + 0.75 * maths::tanh(features.veins / 0.025));
  const double cleanness = bellPast(features.grain, 0.05, 0.02) * bellPast(features.escape, 0, 0.2) *
                           (0.3 + 0.7 * bellPast(features.escape, 0, 0.005));
  const double roundness = bellPast(maths::log(features.shapes.ratio), 0.2, 0.4);
  const double curliness = bellPast(-features.curl, -0.6, 0.11);
  return curliness * balance * subject * richness * cleanness * roundness;
}

std::vector<Shore> shoresOf(const Field& field) {
  constexpr int reach = 5;
  constexpr double mostOrder = 0.7;
  std::vector<Shore> shores;
  for (int row = reach; row < field.size.height - reach; ++row) {
    for (int column = reach; column < field.size.width - reach; ++column) {
      const Rect around{column - reach, row - reach, 2 * reach + 1, 2 * reach + 1};
      if (orderIn(field, {column, row, 2, 2}) < 1) continue;
      if (const double order = orderIn(field, around); order <= mostOrder)
        shores.push_back({column + 1, row + 1, order});
    }
  }
  return shores;
}

double resemblance(const Field& first, const Field& second) {
  const auto standardised = [](const Field& field) {
    std::vector<double> layout = layoutOf(field, layoutParts);
    const double mean =
        std::accumulate(layout.begin(), layout.end(), 0.0) / static_cast<double>(layout.size());
    for (double& share : layout) share -= mean;
    const double length = std::sqrt(std::inner_product(layout.begin(), layout.end(), layout.begin(), 0.0));
    for (double& share : layout) share = length > 0 ? share / length : 0;
    return layout;
  };
  const std::vector<double> one = standardised(first);
  std::vector<double> other = standardised(second);
  double most = -1;
  for (int mirroring = 0; mirroring < 2; ++mirroring) {
    most = std::max({most, std::inner_product(one.begin(), one.end(), other.begin(), 0.0),
                     std::inner_product(one.begin(), one.end(), other.rbegin(), 0.0)});
    for (auto row = other.begin(); row != other.end(); row += layoutParts.width)
      std::reverse(row, row + layoutParts.width);
  }
  return most;
}

}  // namespace lyapunov
