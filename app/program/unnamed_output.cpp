#include "app/program/unnamed_output.hpp"

#include <system_error>

#include "engine/base/error.hpp"
#include "engine/platform/fault.hpp"
#include "engine/platform/files.hpp"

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
    try {
      if (createIfAbsent(path)) return path;
    } catch (const SystemFault& fault) {
      throw failure("cannot write '{}': {}", path.string(), fault.what());
    }
  }
}

}  // namespace lyapunov
