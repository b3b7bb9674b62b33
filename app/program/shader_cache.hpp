#pragma once

#include <filesystem>

namespace lyapunov {

/// Whether the disk that `folder` is on, or would be made on, has no room for the index of Mesa's shader
/// cache.
bool lacksRoomForShaderCache(std::filesystem::path folder);

/// Mesa maps a new index without reserving its blocks, and on a full disk dies of SIGBUS when it writes to
/// them. This switches its cache off there. It sets a variable, so call it before any thread starts.
void avoidFullShaderCache();

}  // namespace lyapunov
