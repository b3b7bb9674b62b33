#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/files/input_file.hpp"
#include "engine/formats/formats.hpp"

namespace lyapunov {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

struct CarriedScene {
  std::string text;
  OutputOptions options;  ///< As the file has them, which is after rounding.
};

/// These check that the file is whole, and are empty if it has no scene.
std::optional<CarriedScene> sceneInPng(InputFile& file);
std::optional<CarriedScene> sceneInTiff(InputFile& file);

}  // namespace lyapunov
