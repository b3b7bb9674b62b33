#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/program/arguments.hpp"

namespace lyapunov {

/// One thing that `verify` checks on every device.
struct VerifySubject {
  std::optional<std::string> golden;  ///< Without one, the devices are held to the reference.
  std::optional<std::string> sceneFile;
  /// It was found and not named, so that what is wrong with it is a failure and not bad input.
  bool inFolder = false;
  std::string problem;  ///< If not empty, why it cannot be checked.
};

/// Whether there is a scene in the file. Throws bad input if it is missing or damaged.
bool hasOwnScene(const std::string& name);

/// The scene file of the same name or, for a field, the picture.
std::optional<std::string> sceneBeside(const std::string& golden);

/// Every file that is named becomes a golden or a golden's scene, or else is refused. A folder stands for the
/// goldens in it and below it.
std::vector<VerifySubject> subjectsToVerify(const Arguments& arguments);

}  // namespace lyapunov
