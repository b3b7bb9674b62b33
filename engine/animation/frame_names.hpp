#pragma once

#include <filesystem>
#include <string>

namespace lyapunov {

/// The names of a sequence's files, from a path such as `frames/%04d.png`. `%%` is a percent sign.
class FrameNames {
 public:
  /// Throws bad input unless the file's name has exactly one place for the number.
  explicit FrameNames(const std::filesystem::path& path);

  std::filesystem::path at(int frame) const;
  /// "." if the path names none.
  std::filesystem::path folder() const { return folder_.empty() ? "." : folder_; }

 private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 0;  ///< At least.
};

}  // namespace lyapunov
