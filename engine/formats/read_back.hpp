#pragma once

#include <filesystem>
#include <string>

#include "engine/formats/formats.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/field.hpp"
#include "engine/values/image.hpp"

// Each of these throws bad input that names the file and the cause.
namespace lyapunov {

/// Whether the extension, in any case, is that of a PNG or a TIFF.
bool carriesScene(const std::filesystem::path& path);

/// The text of the scene that a PNG or a TIFF carries.
std::string readSceneText(const std::filesystem::path& path);

/// The depth and resolution of a PNG or a TIFF that carries a scene.
OutputOptions readOutputOptions(const std::filesystem::path& path);

/// Whether a PNG or a TIFF has this scene, depth and resolution.
bool isRenderOf(const std::filesystem::path& path, const Scene& scene, const OutputOptions& options);

/// Any PNG's pixels, as Rgb8.
Image readPng(const std::filesystem::path& path);

/// A two-dimensional float32 array.
Field readNpy(const std::filesystem::path& path);

}  // namespace lyapunov
