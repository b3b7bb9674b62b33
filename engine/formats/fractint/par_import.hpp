#pragma once

#include <filesystem>

#include "engine/formats/fractint/par_file.hpp"
#include "engine/formats/opened_scene.hpp"

namespace lyapunov {

inline constexpr Size parSize{1440, 1080};

/// The scene that draws a `type=lyapunov` entry of the file as Fractint does on a screen of this size.
OpenedScene importParEntry(const ParEntry& entry, const std::filesystem::path& file, Size size);

}  // namespace lyapunov
