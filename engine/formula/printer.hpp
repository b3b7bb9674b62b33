#pragma once

#include <string>

#include "engine/formula/code.hpp"

namespace lyapunov::formula {

/// The code as the kernels' `mapStep`, in their shared subset. It needs kernels/functions.h. Code holds no
/// names or numbers, so nothing that a user typed is in it.
std::string printMapStep(const Code& code);

}  // namespace lyapunov::formula
