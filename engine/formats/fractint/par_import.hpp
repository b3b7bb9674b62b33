#pragma once

#include <filesystem>

#include "engine/formats/fractint/par_file.hpp"
#include "engine/formats/opened_scene.hpp"

namespace lyapunov {

inline constexpr Size parSize{1440, 1080};

/// The scene that draws a `type=lyapunov` entry of the file as Fractint does on a screen of this size.
OpenedScene importParEntry(const ParEntry& entry, const std::filesystem::path& file, Size size);

/// Those with `type=lyapunov`. Throws bad input if there are none.
std::vector<ParEntry> lyapunovEntries(const std::filesystem::path& path);
OpenedScene openParEntry(const std::filesystem::path& path, const std::optional<std::string>& name,
                         Size size);
Palette paletteOfPar(const std::filesystem::path& path);

}  // namespace lyapunov
