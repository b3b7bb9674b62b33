#pragma once

#include "engine/formats/format.hpp"

namespace lyapunov {

/// A PNG holds as many pixels as a square of this side. stb_image reads no more than 2³⁰ bytes of them.
inline constexpr int largestPngSide = 18'000;
/// The keyword of the text chunk that holds the scene.
inline constexpr std::string_view pngSceneKeyword = "lyapunov-scene";

extern const Format pngFormat;

struct PngNotes {
  std::string_view sceneText;
  std::optional<double> dpi;
};

/// An Rgb8 or Rgba8 image as a PNG file, tagged sRGB.
Bytes encodePng(const Image& image, const PngNotes& notes = {});

/// Writes an image that has no scene, such as a difference image or a screenshot.
void writePng(const std::filesystem::path& path, const Image& image);

/// Any PNG's pixels, as Rgb8.
Image readPng(const std::filesystem::path& path);

}  // namespace lyapunov
