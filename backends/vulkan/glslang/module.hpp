#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/platform/shared_library.hpp"

/// All that the module exports. It gives SPIR-V for Vulkan 1.1 in `words`, or leaves them empty and explains
/// in `log`.
extern "C" LYAPUNOV_MODULE_EXPORT void lyapunovCompileShader(const std::string& source,
                                                             std::vector<std::uint32_t>& words,
                                                             std::string& log);
