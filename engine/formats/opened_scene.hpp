#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

struct OpenedScene {
  Scene scene;
  std::vector<std::string> notes;  ///< What could not be reproduced, a line each, for the user.
  bool lacksItsPalette = false;    ///< The file names one that is not found, so the scene has the default.
};

}  // namespace lyapunov
