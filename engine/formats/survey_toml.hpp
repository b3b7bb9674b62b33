#pragma once

#include <string>

#include "engine/scene/scene.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {

std::string pointToToml(VolumePoint point);

/// The scene's `[survey]` table and a blank line, or nothing if none of its numbers follows the view.
std::string surveyToToml(const Scene& scene);

/// The file's scene, with the mark of its `[survey]` table if it has one.
Scene withSurveyIn(const TomlTable& file, Scene scene);

}  // namespace lyapunov
