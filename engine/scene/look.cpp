#include "engine/scene/look.hpp"

#include <algorithm>

#include "engine/scene/direction.hpp"

namespace lyapunov {

double middleOf(const Gradient& gradient) {
  constexpr double exponentialHaste = 4;
  return gradient.range / (1 + gradient.contrast) /
         (gradient.curve == Curve::Exponential ? exponentialHaste : 1);
}

std::optional<Shading> shadingOf(const Lighting& lighting, const Palette& palette, Size size) {
  if (!lighting.isOn()) return std::nullopt;
  const Direction from = direction(lighting.angle);
  const Direction height = direction(lighting.height);
  const Direction halfway = direction((90 - lighting.height) / 2);
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return Shading{.depthPerBit = narrow(-1 / middleOf(palette.order)),
                 .steepness = narrow(lighting.relief * std::min(size.width, size.height)),
                 .lightX = narrow(from.cos),
                 .lightY = narrow(from.sin),
                 .lightCos = narrow(height.cos),
                 .lightSin = narrow(height.sin),
                 .halfwayCos = narrow(halfway.cos),
                 .halfwaySin = narrow(halfway.sin),
                 .gloss = narrow(lighting.gloss),
                 .metal = narrow(lighting.metal)};
}

Colourer colourerOf(const Scene& scene, const std::optional<Colourer>& unlit) {
  return (unlit ? *unlit : Colourer(scene.palette)).lit(shadingOf(scene.lighting, scene.palette, scene.size));
}

}  // namespace lyapunov
