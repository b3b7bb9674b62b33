#pragma once

namespace lyapunov {

/// How the ordered regions are lit, as a surface that rises from the edge of chaos.
struct Lighting {
  double relief = 0;   ///< How steep the surface is. At 0 the palette's colours are left alone.
  double angle = 120;  ///< Where the light comes from, in degrees anticlockwise from the picture's right.
  double height = 35;  ///< Degrees above the picture.
  double gloss = 0.6;
  double metal = 0;

  bool isOn() const { return relief > 0; }
  bool operator==(const Lighting&) const = default;
};

inline constexpr double maxRelief = 100;

}  // namespace lyapunov
