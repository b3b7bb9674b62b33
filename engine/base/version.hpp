#pragma once

#include <string_view>

namespace lyapunov {

std::string_view version();

}  // namespace lyapunov
