#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

struct OpenedScene {
  Scene scene;
  std::vector<std::string> notes;  ///< What could not be reproduced, a line each, for the user.
  bool lacksItsPalette =
      false;                 ///< The file has none, or one that is not found, so the scene has the default.
  bool onlyPalette = false;  ///< The file has nothing else.
  std::int64_t version = 0;  ///< Of the scene format, if the file is in it.
  /// Gives an error about a setting its place in the file.
  std::function<Error(const Error&)> located = [](const Error& error) { return error; };

  /// A file's scene need not be valid until the user's edits are made.
  const Scene& validScene() const try {
    validate(scene);
    return scene;
  } catch (const Error& error) {
    throw located(error);
  }
};

}  // namespace lyapunov
