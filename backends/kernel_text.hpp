#pragma once

#include <string>
#include <string_view>

#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// An entry point as the build joined it. For a formula, `functions` and its own step replace the logistic
/// map's.
std::string kernelText(const Program& program, std::string_view entry, std::string_view functions);

}  // namespace lyapunov
