#include "engine/animation/film.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/io/band_encoder.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

std::vector<FrameNames> Film::sequences() const {
  std::vector<FrameNames> names;
  for (const std::filesystem::path& path : paths) {
    if (!isVideo(path)) names.emplace_back(path);
  }
  return names;
}

std::vector<std::filesystem::path> Film::stillsAt(int frame) const {
  std::vector<std::filesystem::path> stills;
  for (const FrameNames& names : sequences()) stills.push_back(names.at(frame));
  return stills;
}

bool Film::hasVideo() const { return std::ranges::any_of(paths, isVideo); }

void validate(const Film& film, const std::stop_token& stop) {
  validate(film.videoOptions);
  const auto [first, last] = film.range();
  if (first < 0 || first > last || last >= film.animation.frames()) {
    throw badSetting("only", "{}:{} is not a range of this film's frames, which run from 0 to {}", first,
                     last, film.animation.frames() - 1);
  }
  if (film.hasVideo()) requirePixels(film.animation.keyframes().front());
  film.animation.validateFrames(film.range(), stop);
  const BandEncoder trial(film.stillsAt(first), film.animation.sceneAt(first), film.stillOptions);
}

}  // namespace lyapunov
