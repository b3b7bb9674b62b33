#include "engine/colour/size_palettes.hpp"

#include <array>

namespace lyapunov {

Palette periodPalette() {
  constexpr Rgb none{0x14, 0x14, 0x1c};
  constexpr Rgb longer{0x8c, 0x8c, 0x94};
  // A period borders on its double, so those two differ most.
  constexpr std::array<Rgb, periodsWithOwnColour> own{{{0x2f, 0x6f, 0xc4},
                                                       {0xf5, 0xb8, 0x2e},
                                                       {0x2a, 0x9d, 0x54},
                                                       {0xd6, 0x3a, 0x32},
                                                       {0x8e, 0x4f, 0xc7},
                                                       {0xf7, 0x9a, 0xc8},
                                                       {0xf0, 0x78, 0x1c},
                                                       {0x5f, 0xd4, 0xe8},
                                                       {0xb4, 0xdc, 0x3c},
                                                       {0xff, 0xf0, 0x8c},
                                                       {0x8f, 0x5a, 0x2c},
                                                       {0x10, 0x78, 0x7c},
                                                       {0xc8, 0x1e, 0x96},
                                                       {0xb0, 0xac, 0xf8},
                                                       {0x78, 0x80, 0x1c},
                                                       {0xa8, 0xf0, 0xc0}}};
  // With a power of two, a period's place among the steps is exact.
  constexpr int steps = 2 * periodsWithOwnColour;
  Palette palette{.order = {.colours = {none}},
                  .chaos = {.colours = {none}, .range = steps, .stepped = true},
                  .minusInfinity = none,
                  .plusInfinity = {0xff, 0xff, 0xff}};
  for (const Rgb colour : own) palette.chaos.colours.push_back(colour);
  palette.chaos.colours.resize(steps, longer);
  return palette;
}

Palette risingPalette(const Palette& palette, double range, double contrast) {
  const Rgb zero = palette.order.colours.front();
  Palette rising{.order = {.colours = {zero}},
                 .chaos = {.range = range, .contrast = contrast},
                 .minusInfinity = zero,
                 .plusInfinity = palette.plusInfinity};
  takeColours(rising.chaos, palette.order);
  return rising;
}

}  // namespace lyapunov
