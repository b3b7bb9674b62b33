#pragma once

#include <filesystem>

#include "engine/colour/image.hpp"

namespace lyapunov {

/// Writes an Rgb8 or Rgba8 image that has no scene, such as a difference image or a screenshot.
void writePng(const std::filesystem::path& path, const Image& image);

}  // namespace lyapunov
