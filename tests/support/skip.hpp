#pragma once

#include <string>

namespace lyapunov::test {

/// Ends a test that lacks a prerequisite: `return skip("there is no Vulkan device");`. CTest shows it as
/// skipped. With LYAPUNOV_FAIL_SKIPS set, it fails instead. Catch2 2 has no skips of its own.
void skip(const std::string& reason);

bool anySkipped();

}  // namespace lyapunov::test
