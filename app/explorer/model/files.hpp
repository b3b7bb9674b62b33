#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/explorer/model/explorer.hpp"
#include "engine/io/outputs.hpp"

// Actions that bring scenes in and take them out. They throw bad input, and then change nothing.
namespace lyapunov::explorer {

/// A file that holds only colours recolours the view. Returns whether the file had a scene.
bool openFile(Explorer& explorer, const std::filesystem::path& path,
              const std::optional<std::string>& entry = {});

void saveScene(Explorer& explorer, const std::filesystem::path& path);

/// Renders a scene to a file in the background, on the explorer's device.
void startExport(Explorer& explorer, const Scene& scene, const std::filesystem::path& path,
                 const OutputOptions& options = {});

}  // namespace lyapunov::explorer
