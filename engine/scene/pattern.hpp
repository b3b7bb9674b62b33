#pragma once

#include <string>
#include <string_view>

namespace lyapunov {

inline constexpr int maxPatternLength = 1024;
inline constexpr int letterCount = 6;

/// Reads a pattern as users type it (`b6a6`, `(AB)5B`) and gives one capital letter per step
/// (`BBBBBBAAAAAA`).
std::string parsePattern(std::string_view text);

/// The order in which a pattern's letters come. The numbers are the kernels'.
enum class Forcing { Cyclic, Fibonacci, ThueMorse, Random };

struct ForcedPattern {
  std::string letters;
  Forcing forcing = Forcing::Cyclic;
};

/// A pattern, or `fibonacci`, `thue-morse`, `random`, or `random:` and the letters to draw from.
ForcedPattern parseForcedPattern(std::string_view text);
std::string patternText(const ForcedPattern& pattern);

/// Writes long runs as counts. parsePattern undoes it.
std::string shortPattern(std::string_view letters);

}  // namespace lyapunov
