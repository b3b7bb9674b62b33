#include "engine/formats/film_marks.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// Each comes before any that it begins with.
constexpr std::array<std::pair<std::string_view, double Stay::*>, 6> stayMarks{
    {{"hold for", &Stay::hold},
     {"holds", &Stay::hold},
     {"hold", &Stay::hold},
     {"durations", &Stay::duration},
     {"duration", &Stay::duration},
     {"to next", &Stay::duration}}};
constexpr std::string_view noKeyframeMark = "not a keyframe";

/// In lower case, without all that is before them or a full stop after.
std::string wordsOfComment(std::string_view line) {
  line.remove_prefix(std::min(line.find('#'), line.size()));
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
    if (!words.starts_with(name)) continue;
    words.remove_prefix(std::min(words.find_first_not_of(" \t:=", name.size()), words.size()));
    double seconds = -1;
    const char* const last = words.data() + words.size();
    const auto [end, problem] = std::from_chars(words.data(), last, seconds);
    if (problem == std::errc::invalid_argument) break;
    const bool clear = withoutSeconds({end, last}).empty();
    return TimeMark{
        time, clear && seconds >= 0 && seconds <= Stay::longest ? std::optional(seconds) : std::nullopt};
  }
  return std::nullopt;
}

}  // namespace

std::string withoutSeconds(std::string_view time) {
  std::string text = lowerCase(trimmed(time));
  for (const std::string_view unit : {"seconds", "second", "secs", "sec", "s"}) {
    if (text.ends_with(unit)) return std::string(trimmed(text.erase(text.size() - unit.size())));
  }
  return text;
}

MarkedText readFilmMarks(std::string_view text) {
  MarkedText marked;
  for (int number = 0; const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string words = wordsOfComment(line);
    const std::optional<TimeMark> mark = timeMarkIn(words);
    const bool alone = trimmed(line).starts_with('#');
    if (alone && words == noKeyframeMark) marked.marks.keyframe = false;
    // After a key, the # may be within a string.
    if (!mark || (!alone && !mark->seconds)) continue;
    double& time = marked.marks.stay.*mark->time;
    if (alone && time == 0) time = mark->seconds.value_or(0);
    if (mark->seconds != time) marked.unclearLines.push_back(number);
  }
  return marked;
}

std::string withFilmMarks(std::string_view text, const FilmMarks& marks) {
  const Stay before = readFilmMarks(text).marks.stay;
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [&](std::string_view line) {
    if (!trimmed(line).starts_with('#')) return false;
    const std::string words = wordsOfComment(line);
    const std::optional<TimeMark> mark = timeMarkIn(words);
    return mark ? mark->seconds || before.*mark->time != marks.stay.*mark->time : words == noKeyframeMark;
  });
  std::string head(marks.keyframe ? "" : "# Not a keyframe.\n");
  if (marks.stay.hold > 0) head += fmt::format("# Hold: {} s\n", marks.stay.hold);
  if (marks.stay.duration > 0) head += fmt::format("# Duration: {} s\n", marks.stay.duration);
  return fmt::format("{}{}", head, fmt::join(lines, "\n"));
}

}  // namespace lyapunov
