#include "engine/files/folders.hpp"

#include "engine/base/error.hpp"
#include "engine/platform/fault.hpp"

namespace lyapunov {

void syncFolder(const std::filesystem::path& folder) try {
  flushFolder(folder);
} catch (const SystemFault& fault) {
  throw failure("cannot write '{}': {}", folder.string(), fault.what());
}

std::error_code makeFolders(const std::filesystem::path& folder) {
  std::error_code problem;
  const std::filesystem::path whole = absolutePath(folder);
  std::filesystem::path there = whole;
  while (there.has_relative_path() && !std::filesystem::exists(there, problem)) there = there.parent_path();
  if (!std::filesystem::create_directories(folder, problem)) return problem;
  for (std::filesystem::path made = whole; made != there; made = made.parent_path())
    syncFolder(made.parent_path());
  return {};
}

bool isAnotherFile(const std::filesystem::path& path, const std::filesystem::path& file) {
  std::error_code unknown;
  return std::filesystem::exists(path) && !std::filesystem::equivalent(path, file, unknown);
}

}  // namespace lyapunov
