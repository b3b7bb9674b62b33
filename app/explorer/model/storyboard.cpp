#include "app/explorer/model/storyboard.hpp"

#include <algorithm>
#include <cmath>

#include "engine/animation/render_film.hpp"
#include "engine/animation/view_path.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {

Animation animationOf(const Storyboard& storyboard, const Bookmarks& bookmarks, const Scene& format) {
  std::vector<Scene> keyframes;
  for (const Bookmark* before = nullptr; const Bookmark& bookmark : bookmarks.all()) {
    if (!bookmark.keyframe) continue;
    Scene scene = bookmark.scene;
    scene.view = fittedView(frameOf(scene), format.size, Fit::Extend);
    scene.size = format.size;
    scene.samples = format.samples;
    scene.precision = format.precision;
    if (before != nullptr) {
      scene.view = turnedNearest(scene.view, keyframes.back().view);
      try {
        requireBlendable(keyframes.back(), scene);
      } catch (const Error& error) {
        throw badInput("“{}” and “{}” cannot blend: {}. Leave one of them out", before->name, bookmark.name,
                       error.parts().cause);
      }
    }
    keyframes.push_back(std::move(scene));
    before = &bookmark;
  }
  if (keyframes.size() < 2) throw badInput("A film needs two bookmarks or more as its keyframes");
  const double frames = std::clamp<double>(std::round(storyboard.seconds * storyboard.fps), 1, maxFrames);
  if (frames < static_cast<double>(keyframes.size())) {
    throw badInput("{} keyframes need as many frames, and the film has {}. Raise its Length or Frame rate",
                   keyframes.size(), frames);
  }
  return {std::move(keyframes), {static_cast<int>(frames), storyboard.easing, storyboard.loop}};
}

Size evenSides(Size size) { return {std::max(2, size.width / 2 * 2), std::max(2, size.height / 2 * 2)}; }

void startFilm(Explorer& explorer, const Storyboard& storyboard, Scene format,
               const std::filesystem::path& path) {
  if (!isVideo(path)) throw badInput("A film's name ends in .mp4, .webm or .gif");
  const Size asked = format.size;
  if (extensionOf(path) == ".mp4") format.size = evenSides(asked);
  const Film film{.animation = animationOf(storyboard, explorer.bookmarks, format),
                  .paths = {path},
                  .videoOptions = {.fps = storyboard.fps},
                  .cycleExit = explorer.cycleExit()};
  explorer.exportTo(path, format.precision, [film, asked](const Crew& crew, const RenderOptions& options) {
    validate(film, options.stop);
    renderFilm(film, crew, options);
    if (const Size size = film.animation.size(); size != asked) {
      options.warn(
          fmt::format("The film is {} × {}, since an .mp4 needs even sides", size.width, size.height));
    }
  });
}

}  // namespace lyapunov::explorer
