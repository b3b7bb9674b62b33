#include "app/program/unnamed_output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "engine/base/error.hpp"

namespace lyapunov {

std::filesystem::path freePictureName() {
  std::filesystem::path path = "lyapunov.png";
  std::error_code absent;
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path, absent)); ++number) {
    path = fmt::format("lyapunov-{}.png", number);
  }
  return path;
}

std::filesystem::path claimPictureName() {
  for (;;) {
    std::filesystem::path path = freePictureName();
    if (std::FILE* file = std::fopen(path.c_str(), "wx")) {
      std::fclose(file);
      return path;
    }
    if (errno != EEXIST)
      throw failure("cannot write '{}': {}", path.string(), std::generic_category().message(errno));
  }
}

}  // namespace lyapunov
