#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

struct OpenedScene {
  Scene scene;
  std::vector<std::string> notes;  ///< What could not be reproduced, a line each, for the user.
};

}  // namespace lyapunov
