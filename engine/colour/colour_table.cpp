#include "engine/colour/colour_table.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/colour/colour_spaces.hpp"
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

GradientPlacement addGradient(ColourTable& table, const Gradient& gradient) {
  const auto end = [&] { return static_cast<std::int32_t>(table.light.size()) * positionsPerEntry; };
  const std::int32_t first = end();
  if (gradient.stepped) {
    for (const Rgb colour : gradient.colours) addEntry(table, lightOf(colour));
  } else {
    addSmoothEntries(table, gradient.colours);
  }
  const std::int32_t last = end() - first - positionsPerEntry;
  return {.exponential = gradient.curve == Curve::Exponential,
          .perBit = static_cast<float>(1 / gradient.range),
          .contrast = static_cast<float>(gradient.contrast),
          .length = static_cast<float>(gradient.stepped ? last + positionsPerEntry : last),
          .last = last,
          .keep = gradient.stepped ? -positionsPerEntry : -1,
          .first = first};
}

}  // namespace

ColourTable::ColourTable(const Palette& palette) {
  validate(palette);
  addEntry(*this, lightOf(palette.minusInfinity));
  addEntry(*this, lightOf(palette.plusInfinity));
  order = addGradient(*this, palette.order);
  chaos = addGradient(*this, palette.chaos);
  addEntry(*this, {});

  levels.resize(light.size());
  encodeSrgb(light.front().data(), 4 * light.size(), levels.front().data());
}

}  // namespace lyapunov
