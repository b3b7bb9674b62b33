#pragma once

#include <filesystem>
#include <system_error>

#include "engine/platform/files.hpp"

namespace lyapunov {

/// Returns once the names in the folder would survive a power cut.
void syncFolder(const std::filesystem::path& folder);

/// Makes the folder and those above it, so that they too would survive one.
std::error_code makeFolders(const std::filesystem::path& folder);

/// Whether `path` exists and is not `file`. Where case does not matter, a file has many names.
bool isAnotherFile(const std::filesystem::path& path, const std::filesystem::path& file);

}  // namespace lyapunov
