#pragma once

#include <string>
#include <string_view>

namespace lyapunov {

/// One line of UTF-8, with a space for each character that would act on a terminal or that XML cannot hold.
std::string printable(std::string_view text);

}  // namespace lyapunov
