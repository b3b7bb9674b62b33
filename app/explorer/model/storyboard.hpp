#pragma once

#include <filesystem>

#include "app/explorer/model/explorer.hpp"
#include "engine/animation/animation.hpp"

namespace lyapunov::explorer {

/// A film through the bookmarks that are keyframes, in their order.
struct Storyboard {
  double seconds = 8;
  double fps = 30;
  Easing easing = Easing::InOut;
  bool loop = false;
};

/// Every keyframe takes the size, samples and precision of `format`, and turns the shorter way to the next.
/// Throws bad input, naming the bookmarks, if they make no film.
Animation animationOf(const Storyboard& storyboard, const Bookmarks& bookmarks, const Scene& format);

/// Renders a video in the background. An odd side loses a pixel, as codecs ask. Throws bad input.
void startFilm(Explorer& explorer, const Storyboard& storyboard, Scene format,
               const std::filesystem::path& path);

}  // namespace lyapunov::explorer
