#include "engine/animation/film_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "engine/animation/timing.hpp"

namespace lyapunov {
namespace {

constexpr std::string_view notKeyframeMark = "# Not a keyframe.\n";
/// Comments that may follow it, each with a number of seconds.
constexpr std::array<std::pair<std::string_view, double Stay::*>, 2> stayMarks{
    {{"# Hold: ", &Stay::hold}, {"# Duration: ", &Stay::duration}}};

}  // namespace

FilmMarks takeFilmMarks(std::string_view& text) {
  FilmMarks marks{.keyframe = !text.starts_with(notKeyframeMark)};
  if (!marks.keyframe) text.remove_prefix(notKeyframeMark.size());
  for (const auto& [mark, time] : stayMarks) {
    if (!text.starts_with(mark)) continue;
    double seconds = 0;
    if (std::from_chars(text.data() + mark.size(), text.data() + text.size(), seconds).ec != std::errc())
      continue;
    marks.stay.*time = std::fmin(std::fmax(seconds, 0), Stay::longest);
    text.remove_prefix(text.find('\n') + 1);
  }
  return marks;
}

std::string filmMarksText(const FilmMarks& marks) {
  std::string text(marks.keyframe ? "" : notKeyframeMark);
  for (const auto& [mark, time] : stayMarks) {
    if (marks.stay.*time > 0) text += fmt::format("{}{} s\n", mark, marks.stay.*time);
  }
  return text;
}

int framesIn(double seconds, double fps) {
  return seconds == 0 ? 0 : static_cast<int>(std::clamp<double>(std::round(seconds * fps), 1, maxFrames));
}

}  // namespace lyapunov
