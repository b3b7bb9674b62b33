#pragma once

#include <filesystem>

namespace lyapunov {

/// Where a picture goes when the user names no file: the first of lyapunov.png, lyapunov-2.png and so on
/// that is free. An empty file holds the name against other processes, and goes if nothing replaces it.
class UnnamedOutput {
 public:
  UnnamedOutput();
  ~UnnamedOutput();
  UnnamedOutput(const UnnamedOutput&) = delete;
  UnnamedOutput& operator=(const UnnamedOutput&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = "lyapunov.png";
};

}  // namespace lyapunov
