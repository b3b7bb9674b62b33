#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

using Samples = std::vector<std::string>;

/// One of the project's own parsers, as the fuzzer and the property test drive it.
struct Reader {
  std::string_view name;
  /// Throws std::logic_error if it accepts something that is not sound.
  void (*read)(std::string_view bytes);
  /// Sound inputs, to start from.
  Samples (*samples)();

  /// False if the bytes are refused as bad input. Any other error is a fault, and is thrown.
  bool accepts(std::string_view bytes) const;
};

std::span<const Reader> readers();
/// Those among them whose samples the product's own writers put in files.
std::span<const Reader> fileReaders();

// These throw std::logic_error.
void expect(bool holds, const char* promise);
void expectNoRefusal(const std::function<void()>& use);
void expectStorable(const Scene& scene);

const TempFolder& scratch();

}  // namespace lyapunov::test
