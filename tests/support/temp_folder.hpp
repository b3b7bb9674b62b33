#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lyapunov::test {

std::string readBytes(const std::filesystem::path& path);

/// A new empty folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes the folders on the way, and returns the file's full path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
  std::string read(const std::filesystem::path& name) const { return readBytes(path_ / name); }
  /// Of everything directly inside, hidden files too, sorted.
  std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace lyapunov::test
