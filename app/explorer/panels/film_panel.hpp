#pragma once

#include <optional>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The film through the bookmarks. The picture itself is its preview.
class FilmPanel {
 public:
  void draw(Context& context);

 private:
  void drawScrubber(Context& context, const Animation& animation);

  FilmPreview preview_;
  /// The last frame that was shown before the preview was ready, to be put right if the user stays there.
  std::optional<Scene> provisional_;
  double position_ = 0;               ///< In frames.
  std::optional<Stopwatch> playing_;  ///< Since the last frame that was shown.
};

}  // namespace lyapunov::explorer
