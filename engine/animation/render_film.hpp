#pragma once

#include <deque>

#include "engine/animation/film.hpp"
#include "engine/animation/lanes.hpp"

namespace lyapunov {

/// Renders a film's frames, several at once, on one crew. Stills that are there already with the right
/// scene are kept, and a missing folder of stills is made. A stop or a failure keeps every finished still,
/// and leaves any video's path as it was. `options.region` is not used. The film has passed `validate`.
LaneReport renderFilm(const Film& film, const Crew& crew, const RenderOptions& options = {});

/// The receiving end of a film, for whoever runs the lanes of `frameWork` themselves.
class FilmWriter {
 public:
  /// Throws bad input if the film cannot be written. The film has passed `validate`, and outlives the writer.
  FilmWriter(const Film& film, int threads, RenderOptions options);

  /// Call it once, with the number of lanes in all.
  StretchQueue& start(int lanes);
  void finish();

 private:
  const Film& film_;
  RenderOptions options_;
  std::deque<Video> videos_;
  std::optional<StretchQueue> queue_;
};

}  // namespace lyapunov
