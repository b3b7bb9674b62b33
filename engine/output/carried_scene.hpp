#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/output/input_file.hpp"

namespace lyapunov {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

/// These check that the file is whole, and are empty if it has no scene.
std::optional<std::string> sceneInPng(InputFile& file);
std::optional<std::string> sceneInTiff(InputFile& file);

}  // namespace lyapunov
