#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "app/explorer/model/explorer.hpp"
#include "engine/animation/animation.hpp"

namespace lyapunov::explorer {

/// The most bookmarks marked as keyframes that make a film together, in their order.
struct Cast {
  /// Every keyframe takes the size, samples and precision of `format`, and turns the shorter way to the next.
  Cast(const Bookmarks& bookmarks, const Scene& format, bool loop);

  std::vector<Scene> keyframes;
  std::vector<std::size_t> places;   ///< Of each keyframe among the bookmarks.
  std::vector<std::string> leftOut;  ///< A sentence for each bookmark that cannot join, with the reason.
};

/// Throws bad input if the cast makes no film.
Animation animationOf(const Storyboard& storyboard, const Bookmarks& bookmarks, const Cast& cast);

/// Whether any leg is on auto. If none is, the storyboard's seconds have no effect.
bool sharesLength(const Animation& animation);

/// An animation to play in the window, which is surveyed in the background.
class FilmPreview {
 public:
  /// The scene that the export will have, or until `ready`, one whose numbers move geometrically.
  Scene sceneAt(const Animation& animation, int frame, const Crew& processor);
  bool ready() const { return !worker_.busy(); }

 private:
  std::mutex mutex_;
  std::optional<Animation> asked_;
  std::optional<Animation> animation_;
  Worker worker_;
};

/// The size of an .mp4, in which an odd side loses a pixel.
Size evenSides(Size size);

/// Renders a video in the background, and says so if its size had to change or a bookmark is left out. Throws
/// bad input.
void startFilm(Explorer& explorer, const Storyboard& storyboard, Scene format,
               const std::filesystem::path& path);

}  // namespace lyapunov::explorer
