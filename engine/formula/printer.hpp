#pragma once

#include <string>

#include "engine/formula/code.hpp"

namespace lyapunov::formula {

/// The code as the functions that kernels/forms/formula.h or system.h declares. Code holds no names or
/// numbers, so nothing that a user typed is in it.
std::string printMap(const Code& code);
std::string printSystem(const Code& code);

}  // namespace lyapunov::formula
