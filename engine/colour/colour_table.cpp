#include "engine/colour/colour_table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/colour/colour_spaces.hpp"
#include "engine/colour/stops.hpp"
#include "engine/colour/vectorised.hpp"

namespace lyapunov {
namespace {

/// A channel can move a few times faster along a line in Oklab than its ends suggest.
constexpr int entriesPerLevel = 8;
/// Bounds the set-up time, and keeps positions exact in a float.
constexpr int maxGradientEntries = 16384;

void addEntry(ColourTable& table, const Light& light) {
  table.light.push_back(
      {static_cast<float>(light[0]), static_cast<float>(light[1]), static_cast<float>(light[2]), 1});
}

int entriesBetweenColours(const std::vector<Rgb>& colours) {
  int widest = 1;
  for (std::size_t index = 1; index < colours.size(); ++index) {
    const Rgb from = colours[index - 1];
    const Rgb to = colours[index];
    widest = std::max({widest, std::abs(to.red - from.red), std::abs(to.green - from.green),
                       std::abs(to.blue - from.blue)});
  }
  return std::min(widest * entriesPerLevel, maxGradientEntries / static_cast<int>(colours.size()));
}

void addSmoothEntries(ColourTable& table, const std::vector<Rgb>& colours) {
  const int between = entriesBetweenColours(colours);
  table.light.reserve(table.light.size() + colours.size() * between + 1);
  Oklab from = oklabOf(colours.front());
  addEntry(table, lightOf(colours.front()));
  for (std::size_t index = 1; index < colours.size(); ++index) {
    const Oklab to = oklabOf(colours[index]);
    for (int step = 1; step < between; ++step) {
      addEntry(table, lightOf(mix(from, to, static_cast<double>(step) / between)));
    }
    addEntry(table, lightOf(colours[index]));
    from = to;
  }
}

void addPositionedEntries(ColourTable& table, const Gradient& gradient) {
  const StopCurve curve(gradient);
  for (int entry = 0; entry < maxGradientEntries; ++entry) {
    addEntry(table, curve.at(gradient.stepped ? (entry + 0.5) / maxGradientEntries
                                              : entry / (maxGradientEntries - 1.0)));
  }
}

/// Keeps a reciprocal finite in a float.
float perBitOf(double width) { return static_cast<float>(1 / std::max(width, 1e-30)); }

void placeCycles(GradientPlacement& placement, const Gradient& gradient) {
  const double phase = gradient.offset - std::floor(gradient.offset);
  placement.cycles = gradient.repeat != 1 || phase != 0;
  placement.mirror = gradient.mirror;
  placement.repeat = static_cast<float>(gradient.repeat);
  placement.phase = static_cast<float>(gradient.mirror ? 2 * phase : phase);
}

void placeQuantiles(GradientPlacement& placement, const Gradient& gradient) {
  if (!gradient.usesQuantiles()) return;
  placement.equalise = static_cast<float>(gradient.equalise);
  placement.intervals = static_cast<int>(gradient.quantiles.size()) - 1;
  for (int index = 0; index < placement.intervals; ++index) {
    placement.starts[index] = static_cast<float>(gradient.quantiles[index]);
    placement.slopes[index] = perBitOf(gradient.quantiles[index + 1] - gradient.quantiles[index]);
  }
}

/// From the neutral colour at the band's edge, to the gradient's own at twice that. Returns where it begins.
std::int32_t addNeutralFade(ColourTable& table, Rgb colour, double edge) {
  constexpr int steps = ColourTable::neutralSteps;
  const auto first = static_cast<std::int32_t>(table.light.size()) * positionsPerEntry;
  const Oklab neutral = oklabOf(colour);
  addEntry(table, lightOf(colour));
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const auto exponent = static_cast<float>(edge * (1 + share));
    std::int32_t position = 0;
    locate(table, &exponent, 1, &position);
    const auto own = table.light[(position + positionsPerEntry / 2) >> positionFractionBits];
    addEntry(table, lightOf(mix(neutral, oklabOfLight({own[0], own[1], own[2]}), share)));
  }
  return first;
}

GradientPlacement addGradient(ColourTable& table, const Gradient& gradient) {
  const auto end = [&] { return static_cast<std::int32_t>(table.light.size()) * positionsPerEntry; };
  const std::int32_t first = end();
  if (!gradient.positions.empty()) {
    addPositionedEntries(table, gradient);
  } else if (gradient.stepped) {
    for (const Rgb colour : gradient.colours) addEntry(table, lightOf(colour));
  } else {
    addSmoothEntries(table, gradient.colours);
  }
  if (gradient.reverse) std::reverse(table.light.begin() + first / positionsPerEntry, table.light.end());
  const std::int32_t last = end() - first - positionsPerEntry;
  GradientPlacement placement{
      .exponential = gradient.curve == Curve::Exponential,
      .perBit = static_cast<float>(1 / gradient.range),
      .contrast = static_cast<float>(gradient.contrast),
      .length = static_cast<float>(gradient.stepped ? last + positionsPerEntry : last),
      .last = last,
      .keep = gradient.stepped ? -positionsPerEntry : -1,
      .first = first};
  placeCycles(placement, gradient);
  placeQuantiles(placement, gradient);
  return placement;
}

}  // namespace

ColourTable::ColourTable(const Palette& palette) {
  validate(palette);
  addEntry(*this, lightOf(palette.minusInfinity));
  addEntry(*this, lightOf(palette.plusInfinity));
  order = addGradient(*this, palette.order);
  chaos = addGradient(*this, palette.chaos);
  if (palette.neutral > 0) {
    order.firstNeutral = addNeutralFade(*this, palette.neutralColour, -palette.neutral);
    chaos.firstNeutral = addNeutralFade(*this, palette.neutralColour, palette.neutral);
    neutralPerBit = perBitOf(palette.neutral);
  }
  addEntry(*this, {});

  levels.resize(light.size());
  encodeSrgb(light.front().data(), 4 * light.size(), levels.front().data());
}

}  // namespace lyapunov
