#pragma once

#include <functional>

#include "app/explorer/model/explorer.hpp"
#include "engine/scene/following.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

using namespace explorer;

inline constexpr Size smallWindow{96, 64};

/// An explorer with a folder of its own, and the loop that its window would run.
struct Headless {
  /// An empty settings folder means the temporary one.
  explicit Headless(Setup setup = {});

  /// Runs frames until the condition holds. The test fails if it never does.
  void until(const std::function<bool()>& condition);
  void settle();
  void edit(const std::function<void(Scene&)>& change);
  /// Every notice, a line each.
  std::string notices() const;

  TempFolder folder;
  Explorer explorer;
};

/// What the window would show, by the nearest pixel. Where nothing is drawn it is transparent.
Image screenOf(const std::vector<Placement>& placements, Size size);
inline Image screenOf(const Canvas& canvas, const Frame& frame) {
  return screenOf(canvas.placements(frame), frame.size);
}
inline Image screenOf(const Explorer& explorer) {
  return screenOf(explorer.placements(), explorer.frame().size);
}
int blankPixels(const Image& screen);

/// The scene's picture, made as `lyapunov render` makes it.
Image pictureOf(const Scene& scene, PixelFormat format = PixelFormat::Rgba8);

}  // namespace lyapunov::test
