#pragma once

#include "engine/base/text.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// Runs `lyapunov` with the words between the spaces.
inline Finished runWords(const TempFolder& folder, const std::string& words) {
  const std::vector<std::string_view> parts = split(words, ' ');
  return runLyapunov(folder, {parts.begin(), parts.end()});
}

}  // namespace lyapunov::test
