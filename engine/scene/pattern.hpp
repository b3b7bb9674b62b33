#pragma once

#include <string>
#include <string_view>

namespace lyapunov {

inline constexpr int maxPatternLength = 1024;
/// A and B vary over the picture; C to F are constants.
inline constexpr int letterCount = 6;

/// Reads a pattern as users type it (`b6a6`) and gives one capital letter per step (`BBBBBBAAAAAA`).
std::string parsePattern(std::string_view text);

/// Writes long runs as counts. parsePattern undoes it.
std::string shortPattern(std::string_view letters);

}  // namespace lyapunov
