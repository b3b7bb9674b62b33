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
};

/// Every file that is named becomes a golden or a golden's scene, or else is refused.
std::vector<VerifySubject> subjectsToVerify(const Arguments& arguments);

}  // namespace lyapunov
