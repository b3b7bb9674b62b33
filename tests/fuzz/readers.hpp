#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lyapunov::test {

/// One of the project's own parsers, as the fuzzer and the property test drive it.
struct Reader {
  std::string_view name;
  /// Throws std::logic_error if it accepts something that is not sound.
  void (*read)(std::string_view bytes);
  /// Sound inputs, to start from.
  std::vector<std::string> (*samples)();

  /// False if the bytes are refused as bad input. Any other error is a fault, and is thrown.
  bool accepts(std::string_view bytes) const;
};

std::span<const Reader> readers();

}  // namespace lyapunov::test
