#include "engine/base/user_folder.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace lyapunov {

std::filesystem::path userFolder(const char* variable, const std::filesystem::path& underHome) {
  const auto pathIn = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (pathIn(variable).is_absolute()) return pathIn(variable);
  const passwd* account = pathIn("HOME").empty() ? getpwuid(getuid()) : nullptr;
  return (account != nullptr ? account->pw_dir : pathIn("HOME")) / underHome;
}

}  // namespace lyapunov
