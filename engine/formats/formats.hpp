#pragma once

#include <filesystem>

#include "engine/formats/format.hpp"

// Files of any format, told by their extensions in any case. What fails is bad input that names the file.
namespace lyapunov {

const Format& outputFormatOf(const std::filesystem::path& path);

/// Whether this is the name of a picture that carries its scene.
bool carriesScene(const std::filesystem::path& path);
CarriedScene readCarriedScene(const std::filesystem::path& path);
/// The options, but with the depth and the resolution of such a picture, where it has a choice of them.
OutputOptions withOptionsOf(const std::filesystem::path& path, OutputOptions options);

/// Whether there is a picture of this scene, depth and resolution, all of which checks out. It is false, and
/// no error, for one that is damaged or whose format has no checksums.
bool isRenderOf(const std::filesystem::path& path, const Scene& scene, const OutputOptions& options);

}  // namespace lyapunov
