#pragma once

#include <filesystem>

#include "app/explorer/model/explorer.hpp"
#include "engine/animation/animation.hpp"

namespace lyapunov::explorer {

/// Every keyframe takes the size, samples and precision of `format`, and turns the shorter way to the next.
/// Throws bad input, naming the bookmarks, if they make no film.
Animation animationOf(const Storyboard& storyboard, const Bookmarks& bookmarks, const Scene& format);

/// The size of an .mp4, in which an odd side loses a pixel.
Size evenSides(Size size);

/// Renders a video in the background, and says so if its size had to change. Throws bad input.
void startFilm(Explorer& explorer, const Storyboard& storyboard, Scene format,
               const std::filesystem::path& path);

}  // namespace lyapunov::explorer
