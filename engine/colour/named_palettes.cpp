#include "engine/colour/named_palettes.hpp"

#include <strings.h>

#include <initializer_list>
#include <string>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

Palette paletteOf(std::initializer_list<const char*> order, double orderRange, double orderContrast,
                  std::initializer_list<const char*> chaos) {
  Palette palette{.order = {.range = orderRange, .contrast = orderContrast}};
  for (const char* colour : order) palette.order.colours.push_back(parseRgb(colour).value_or(Rgb{}));
  for (const char* colour : chaos) palette.chaos.colours.push_back(parseRgb(colour).value_or(Rgb{}));
  palette.minusInfinity = palette.order.colours.back();
  return palette;
}

}  // namespace

std::span<const NamedPalette> namedPalettes() {
  static const std::vector<NamedPalette> palettes{
      {"classic", "Gold for order, deep blue for chaos",
       paletteOf({"#ffe680", "#f0b020", "#a86408", "#482404", "#080400"}, 4, 3,
                 {"#040820", "#0c2878", "#2058c0"})},
      {"grey", "Light for order, dark for chaos",
       paletteOf({"#606060", "#ffffff"}, 4, 3, {"#606060", "#000000"})},
  };
  return palettes;
}

const Palette& defaultPalette() { return namedPalettes().front().palette; }

const Palette& namedPalette(std::string_view name) {
  std::string names;
  for (const NamedPalette& named : namedPalettes()) {
    if (strcasecmp(std::string(named.name).c_str(), std::string(name).c_str()) == 0) return named.palette;
    names += fmt::format("{}, ", named.name);
  }
  throw badInput("--palette: '{}' is not a palette; use {}or a file", name, names);
}

}  // namespace lyapunov
