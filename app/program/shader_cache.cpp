#include "app/program/shader_cache.hpp"

#include <cstdint>
#include <cstdlib>
#include <system_error>

#include "engine/base/user_folder.hpp"

namespace lyapunov {

bool lacksRoomForShaderCache(std::filesystem::path folder) {
  // The index takes 1.3 MB.
  constexpr std::uintmax_t leastBytes = std::uintmax_t{4} << 20;
  std::error_code unknown;
  while (folder.has_relative_path() && !std::filesystem::exists(folder, unknown))
    folder = folder.parent_path();
  return std::filesystem::space(folder, unknown).available < leastBytes;
}

void avoidFullShaderCache() {
  const char* chosen = std::getenv("MESA_SHADER_CACHE_DIR");
  if (lacksRoomForShaderCache(chosen != nullptr ? chosen : userFolder("XDG_CACHE_HOME", ".cache"))) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
  }
}

}  // namespace lyapunov
