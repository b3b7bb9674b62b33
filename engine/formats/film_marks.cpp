#include "engine/formats/film_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::array<std::pair<std::string_view, double Stay::*>, 2> stayMarks{
    {{"Hold", &Stay::hold}, {"Duration", &Stay::duration}}};

/// In lower case, without the # before them or a full stop after.
std::string wordsOfComment(std::string_view line) {
  line = trimmed(line.substr(std::min(line.find_first_not_of("# \t"), line.size())));
  if (line.ends_with('.')) line.remove_suffix(1);
  return lowerCase(line);
}

struct TimeMark {
  double Stay::*time;
  std::optional<double> seconds;  ///< Nothing for another unit, or a number out of range.
};

/// Nothing unless the words are a mark's name and a number.
std::optional<TimeMark> timeMarkIn(std::string_view words) {
  for (const auto& [name, time] : stayMarks) {
    if (!words.starts_with(lowerCase(name))) continue;
    words.remove_prefix(std::min(words.find_first_not_of(" \t:=", name.size()), words.size()));
    double seconds = -1;
    const char* const last = words.data() + words.size();
    const auto [end, problem] = std::from_chars(words.data(), last, seconds);
    if (problem == std::errc::invalid_argument) break;
    constexpr std::array<std::string_view, 6> units{"", "s", "sec", "secs", "second", "seconds"};
    const bool clear = std::ranges::count(units, trimmed({end, last})) > 0;
    return TimeMark{
        time, clear && seconds >= 0 && seconds <= Stay::longest ? std::optional(seconds) : std::nullopt};
  }
  return std::nullopt;
}

}  // namespace

MarkedText splitFilmMarks(std::string_view text) {
  MarkedText marked;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (!trimmed(line).empty() && !trimmed(line).starts_with('#')) break;
    text.remove_prefix(line.size());
    const std::string words = wordsOfComment(line);
    const std::optional<TimeMark> mark = timeMarkIn(words);
    if (words == "not a keyframe") {
      marked.marks.keyframe = false;
    } else if (!mark || !mark->seconds) {
      if (mark) marked.unclearLines.push_back(number);
      marked.rest += line;
    } else if (double& time = marked.marks.stay.*mark->time; time == 0) {
      time = *mark->seconds;
    } else if (time != *mark->seconds) {
      marked.unclearLines.push_back(number);
    }
  }
  marked.rest += text;
  return marked;
}

std::string filmMarksText(const FilmMarks& marks) {
  std::string text(marks.keyframe ? "" : "# Not a keyframe.\n");
  for (const auto& [name, time] : stayMarks) {
    if (marks.stay.*time > 0) text += fmt::format("# {}: {} s\n", name, marks.stay.*time);
  }
  return text;
}

}  // namespace lyapunov
