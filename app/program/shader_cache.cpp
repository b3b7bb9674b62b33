#include "app/program/shader_cache.hpp"

#include <cstdint>
#include <system_error>

#include "engine/platform/process.hpp"
#include "engine/platform/user_folder.hpp"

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
  const std::optional<std::string> chosen = environmentValue("MESA_SHADER_CACHE_DIR");
  if (!environmentValue("MESA_SHADER_CACHE_DISABLE") &&
      lacksRoomForShaderCache(chosen ? std::filesystem::path(*chosen) : userFolder(UserFolder::Cache))) {
    setEnvironmentValue("MESA_SHADER_CACHE_DISABLE", "true");
  }
}

}  // namespace lyapunov
