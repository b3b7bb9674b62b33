#pragma once

#include <filesystem>

namespace lyapunov {

/// Where a picture goes when the user names no file: the first of lyapunov.png, lyapunov-2.png and so on
/// that is free.
std::filesystem::path freePictureName();

/// The same, held against other processes by an empty file, which the caller replaces at once.
std::filesystem::path claimPictureName();

}  // namespace lyapunov
