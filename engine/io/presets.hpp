#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

struct Preset {
  std::string name;
  std::string description;
  Scene scene;
};

/// The scenes in assets/presets, in order of name.
std::vector<Preset> presets();

/// Ignores case. Throws bad input, with the nearest name, if there is no such preset.
Scene presetScene(std::string_view name);

}  // namespace lyapunov
