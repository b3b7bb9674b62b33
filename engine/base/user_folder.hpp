#pragma once

#include <filesystem>

namespace lyapunov {

/// The folder that an XDG variable names, or else `underHome` in the user's home.
std::filesystem::path userFolder(const char* variable, const std::filesystem::path& underHome);

}  // namespace lyapunov
