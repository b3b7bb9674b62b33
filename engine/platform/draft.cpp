#include "engine/platform/draft.hpp"

#include <fmt/format.h>

#include <chrono>

#include "engine/platform/fault.hpp"
#include "engine/platform/process.hpp"

namespace lyapunov {

void Draft::takeName(const std::function<bool(const std::filesystem::path&)>& create) {
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count();; ++number) {
    const std::filesystem::path name =
        target_.parent_path() / fmt::format(".lyapunov-{}-{:x}.part", processId(), number);
    if (create(name)) {
      temporary_ = name;
      return;
    }
    const SystemFault fault = lastFault();
    if (fault.code == std::errc::no_such_file_or_directory)
      throw SystemFault(fault.code, fmt::format("there is no folder '{}'", target_.parent_path().string()));
    if (fault.code != std::errc::file_exists) throw SystemFault(fault);
  }
}

}  // namespace lyapunov
