#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/opened_scene.hpp"

namespace lyapunov {

/// Of the files that hold other programs' colours.
inline constexpr std::array<std::string_view, 5> gradientExtensions{".ggr", ".gpl", ".ugr", ".cpt", ".map"};

struct OpenOptions {
  /// Which entry of a .par file, in any case. A file with only one needs none.
  std::optional<std::string> entry;
  /// The screen on which Fractint would draw that entry. Other files have a size of their own.
  std::optional<Size> parScreen;
};

/// The scene of a picture or a Fractint .par file, by its extension, not yet validated. Any other file is
/// TOML.
OpenedScene readScene(const std::filesystem::path& path, const OpenOptions& options = {});
/// The same, validated.
OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options = {});

/// The names of a .par file's Lyapunov entries, or a .ugr file's gradients. Empty for any other kind of file.
std::vector<std::string> entryNames(const std::filesystem::path& path);

/// Whether the file gives colours and no view.
bool holdsOnlyPalette(const std::filesystem::path& path);

/// What the `palette` setting takes: a built-in or saved name, another program's gradient, a PNG, any scene
/// that has a palette, or a TOML table in braces. `FILE.ugr#ENTRY` picks an entry, and `SOURCE#chaos` puts a
/// palette's chaos colours on its order too.
Palette openPalette(std::string_view source);

}  // namespace lyapunov
