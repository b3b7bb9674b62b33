#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

inline constexpr std::size_t maxMapBytes = std::size_t{1} << 20;

struct OpenOptions {
  /// Which entry of a .par file, in any case. A file with only one needs none.
  std::optional<std::string> entry;
  /// The screen on which Fractint would draw that entry. Other files have a size of their own.
  std::optional<Size> parScreen;
};

struct OpenedScene {
  Scene scene;
  std::vector<std::string> notes;  ///< What could not be reproduced, a line each, for the user.
};

/// The valid scene of a PNG, a TIFF or a Fractint .par file, by its extension. Any other file is TOML.
OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options = {});

/// The names of a .par file's Lyapunov entries. Empty for any other kind of file.
std::vector<std::string> entryNames(const std::filesystem::path& path);

/// What `--palette` takes: a built-in name, a .map file, any file that has a scene, or a TOML table in
/// braces.
Palette openPalette(std::string_view source);

}  // namespace lyapunov
