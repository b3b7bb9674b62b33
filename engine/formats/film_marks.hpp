#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a scene file says of its part in a film. It does so in comments at its head, and so is still a plain
// scene.
namespace lyapunov {

/// A keyframe's times in the film, in seconds.
struct Stay {
  static constexpr double longest = 3600;

  double hold = 0;
  double duration = 0;  ///< Of the leg that leaves it. With 0, the leg shares the film's length.

  bool operator==(const Stay&) const = default;
};

struct FilmMarks {
  bool keyframe = true;
  Stay stay;
};

struct MarkedText {
  FilmMarks marks;
  std::string rest;               ///< The file without them.
  std::vector<int> unclearLines;  ///< Those, from 1, that seem meant as marks and have no effect.
};

/// The marks may be anywhere among the comments that come before the first key.
MarkedText splitFilmMarks(std::string_view text);
std::string filmMarksText(const FilmMarks& marks);

}  // namespace lyapunov
