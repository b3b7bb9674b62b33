#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/formats/opened_scene.hpp"

namespace lyapunov {

inline constexpr int sceneFormatVersion = 2;
/// It holds any scene that can be written, even with escapes for all of its formula, starts and labels.
inline constexpr std::size_t maxSceneBytes = std::size_t{256} << 10;

/// Holds the whole scene, palette included. sceneFromToml gives back the same bits.
std::string sceneToToml(const Scene& scene);

/// Gives the palette that a scene names.
using PaletteOpener = std::function<Palette(std::string_view name)>;

/// The scene, not yet validated, with defaults for missing keys. Messages call the file `name`.
OpenedScene readSceneToml(std::string_view text, std::string_view name, const PaletteOpener& openPalette);
/// A valid scene, from text that names no other file.
Scene sceneFromToml(std::string_view text, std::string_view name);

}  // namespace lyapunov
