#include "engine/platform/user_folder.hpp"

#include <array>

#include "engine/platform/process.hpp"

namespace lyapunov {

std::filesystem::path userFolder(UserFolder kind) {
  constexpr std::array variables{"", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
  const std::filesystem::path chosen = environmentValue(variables.at(static_cast<int>(kind))).value_or("");
  return chosen.has_root_directory() ? chosen : usualFolder(kind);
}

}  // namespace lyapunov
