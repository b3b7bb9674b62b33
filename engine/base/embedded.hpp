#pragma once

#include <span>
#include <string_view>

#include "engine/base/error.hpp"

namespace lyapunov {

/// A file built into the program by lyapunov_embed (cmake/embed.cmake). Its bytes are aligned to 8.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

inline std::string_view embeddedBytes(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  throw failure("{} is not built into this program", name);
}

}  // namespace lyapunov
