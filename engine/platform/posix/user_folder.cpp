#include "engine/platform/user_folder.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>

#include "engine/platform/process.hpp"

namespace lyapunov {

std::filesystem::path usualFolder(UserFolder kind) {
#ifdef __APPLE__
  constexpr std::array underHome{"", "Library/Application Support", "Library/Application Support",
                                 "Library/Caches"};
#else
  constexpr std::array underHome{"", ".local/share", ".local/state", ".cache"};
#endif
  std::filesystem::path home = environmentValue("HOME").value_or("");
  if (const passwd* account = home.empty() ? getpwuid(getuid()) : nullptr) home = account->pw_dir;
  return kind == UserFolder::Home ? home : home / underHome.at(static_cast<int>(kind));
}

}  // namespace lyapunov
