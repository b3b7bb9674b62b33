#pragma once

#include <filesystem>

namespace lyapunov {

enum class UserFolder { Home, Data, State, Cache };

/// Where the system keeps such files for all programs.
std::filesystem::path usualFolder(UserFolder kind);

/// On any system, the folder that its XDG variable names, or else the usual one.
std::filesystem::path userFolder(UserFolder kind);

}  // namespace lyapunov
