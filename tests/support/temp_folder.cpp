#include "tests/support/temp_folder.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <sstream>

#include "engine/base/error.hpp"
#include "engine/platform/process.hpp"

namespace lyapunov::test {

std::string readBytes(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw failure("cannot read {}", path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

TempFolder::TempFolder() {
  static std::atomic<int> made = 0;
  do {
    path_ = std::filesystem::temp_directory_path() / fmt::format("lyapunov-test-{}-{}", processId(), ++made);
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
    throw failure("cannot write {}", file.string());
  }
  return file;
}

std::vector<std::string> TempFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(path_))
    found.push_back(entry.path().filename().string());
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace lyapunov::test
