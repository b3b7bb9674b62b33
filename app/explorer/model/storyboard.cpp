#include "app/explorer/model/storyboard.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/animation/render_film.hpp"
#include "engine/animation/view_path.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {

namespace {

std::string leftOutSentence(const Bookmark& bookmark, std::string_view reason) {
  return fmt::format("“{}” is left out of the film: {}", bookmark.name, reason);
}

/// Why a leg cannot lead from one scene to the other, or nothing.
std::optional<std::string> obstacleBetween(const Scene& from, const Scene& to) try {
  if (isVolume(from) || isVolume(to)) const Flight flight(from, to);
  const Transition trial(from, to);
  return std::nullopt;
} catch (const Error& error) {
  return error.parts().cause;
}

/// With the numbers of every frame.
Animation surveyedFilm(const Animation& draft, const Crew& processor, const std::stop_token& stop) {
  std::vector<Scene> keyframes(draft.keyframes().begin(), draft.keyframes().end());
  settleVolumes(keyframes, processor, stop);
  Animation animation(std::move(keyframes), draft.timing());
  animation.survey({0, animation.frames() - 1}, processor, {.stop = stop});
  return animation;
}

}  // namespace

Cast::Cast(const Bookmarks& bookmarks, const Scene& format, bool loop) {
  const std::vector<Bookmark>& all = bookmarks.all();
  std::map<std::size_t, Scene> usable;
  for (std::size_t place = 0; place < all.size(); ++place) {
    if (!all[place].keyframe) continue;
    Scene scene = fittedScene(all[place].scene, format.size, Fit::Extend);
    scene.setSamples(format.samples, format.autoSamples);
    scene.precision = format.precision;
    try {
      validateNumbers(scene);
      refuseFlatStart(scene);
      usable.emplace(place, std::move(scene));
    } catch (const Error& error) {
      leftOut.push_back(leftOutSentence(all[place], error.parts().cause));
    }
  }

  // The first bookmark may be the odd one, so a film is tried from each that no earlier film takes in.
  std::map<std::size_t, std::string> obstacles;
  std::set<std::size_t> tried;
  for (auto first = usable.begin(); first != usable.end(); ++first) {
    if (tried.contains(first->first)) continue;
    std::vector<std::size_t> chain{first->first};
    std::map<std::size_t, std::string> met;
    const auto joins = [&](std::size_t member, std::size_t place) {
      const auto obstacle = obstacleBetween(usable.at(member), usable.at(place));
      if (obstacle) met[place] = fmt::format("it cannot blend with “{}”, as {}", all[member].name, *obstacle);
      return !obstacle;
    };
    for (auto next = std::next(first); next != usable.end(); ++next) {
      if (joins(chain.back(), next->first)) chain.push_back(next->first);
    }
    while (loop && chain.size() > 2 && !joins(chain.front(), chain.back())) chain.pop_back();
    tried.insert(chain.begin(), chain.end());
    if (chain.size() <= places.size()) continue;
    for (auto earlier = usable.begin(); earlier != first; ++earlier) {
      if (joins(first->first, earlier->first)) met[earlier->first] = "fewer keyframes can follow it";
    }
    places = std::move(chain);
    obstacles = std::move(met);
  }
  for (const auto& [place, obstacle] : obstacles) leftOut.push_back(leftOutSentence(all[place], obstacle));

  for (const std::size_t place : places) {
    Scene& scene = usable.at(place);
    if (!keyframes.empty()) reframe(scene, turnedNearest(scene.view, keyframes.back().view));
    keyframes.push_back(std::move(scene));
  }
}

Animation animationOf(const Storyboard& storyboard, const Bookmarks& bookmarks, const Cast& cast) {
  const std::size_t count = cast.keyframes.size();
  if (count < 2) throw badInput("A film needs two bookmarks or more as its keyframes");
  Timing timing{framesIn(storyboard.seconds, storyboard.fps), storyboard.easing, storyboard.loop};
  for (const std::size_t place : cast.places) {
    timing.holds.push_back(framesIn(bookmarks.all().at(place).stay.hold, storyboard.fps));
    timing.durations.push_back(framesIn(bookmarks.all().at(place).stay.duration, storyboard.fps));
  }
  try {
    return {cast.keyframes, timing};
  } catch (const Error& error) {
    if (error.parts().setting != "frames") throw;
    throw badInput("{} keyframes need as many frames, and the film has {}. Raise its Length or Frame rate",
                   count, timing.frames);
  }
}

bool sharesLength(const Animation& animation) {
  return std::ranges::count(std::span(animation.timing().durations).first(animation.legs()), 0) > 0;
}

Scene FilmPreview::sceneAt(const Animation& animation, int frame, const Crew& processor) {
  const std::scoped_lock lock(mutex_);
  if (!asked_ || asked_->timing() != animation.timing() ||
      !std::ranges::equal(asked_->keyframes(), animation.keyframes())) {
    asked_ = animation_ = animation;
    worker_.submit([this, copy = animation, processor](const std::stop_token& stop) mutable {
      try {
        copy = surveyedFilm(copy, processor, stop);
      } catch (const std::exception&) {
        return;  // The export says what is wrong.
      }
      const std::scoped_lock finishing(mutex_);
      if (!stop.stop_requested()) animation_ = std::move(copy);
    });
  }
  return animation_->sceneAt(frame);
}

Size evenSides(Size size) { return {std::max(2, size.width / 2 * 2), std::max(2, size.height / 2 * 2)}; }

void startFilm(Explorer& explorer, const Storyboard& storyboard, Scene format,
               const std::filesystem::path& path) {
  if (!isVideo(path)) throw badInput("A film's name ends in .mp4, .webm or .gif");
  const Size asked = format.size;
  if (extensionOf(path) == ".mp4") format.size = evenSides(asked);
  explorer.bookmarks.reload();
  const Cast cast(explorer.bookmarks, format, storyboard.loop);
  Film film{.animation = animationOf(storyboard, explorer.bookmarks, cast),
            .paths = {path},
            .videoOptions = {.fps = storyboard.fps},
            .cycleExit = explorer.cycleExit()};
  explorer.exportTo(
      path, format.precision,
      [film, asked, leftOut = cast.leftOut, processor = explorer.processor()](
          const Crew& crew, const RenderOptions& options) mutable {
        validate(film, options.stop);
        film.animation = surveyedFilm(film.animation, processor, options.stop);
        renderFilm(film, crew, options);
        for (const std::string& sentence : leftOut) options.warn(sentence);
        if (const auto runs = film.animation.unconverged(film.range()); !runs.empty()) {
          options.warn(fmt::format(
              "Some frames between {:.1f} s and {:.1f} s have not converged at the limit of iterations",
              runs.front().first / film.videoOptions.fps, runs.back().last / film.videoOptions.fps));
        }
        if (const Size size = film.animation.size(); size != asked) {
          options.warn(
              fmt::format("The film is {} × {}, since an .mp4 needs even sides", size.width, size.height));
        }
      });
}

}  // namespace lyapunov::explorer
