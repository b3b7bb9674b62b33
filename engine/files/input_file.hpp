#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

#include "engine/base/error.hpp"
#include "engine/platform/files.hpp"

namespace lyapunov {

/// A binary file, read in pieces. Asking for bytes past its end is bad input: the file is truncated.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  bool startsWith(std::string_view signature);
  void requireBytes(std::uint64_t offset, std::uint64_t count) const;
  std::string read(std::uint64_t offset, std::size_t count);
  void readInto(std::uint64_t offset, void* to, std::size_t count);
  /// At the start of the file, for libraries that do their own reading.
  std::FILE* rewound();

  /// Bad input that names the file.
  Error problem(std::string_view cause) const;

 private:
  std::filesystem::path path_;
  std::uint64_t size_ = 0;
  OpenFile file_;
};

}  // namespace lyapunov
