#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a scene file says of its part in a film. It does so in comments, and so is still a plain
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
  std::vector<int> unclearLines;  ///< Those, from 1, that seem meant as marks and have no effect.
};

/// The number of a time such as `1.5 s`, `2sec` or `3`, in lower case.
std::string withoutSeconds(std::string_view time);

/// A mark is a comment on a line of its own, anywhere in the file.
MarkedText readFilmMarks(std::string_view text);
/// The text with these marks at its head, in place of its own. An unclear one goes only if its time changes.
std::string withFilmMarks(std::string_view text, const FilmMarks& marks);

}  // namespace lyapunov
