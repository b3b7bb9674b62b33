#include "engine/scene/pattern.hpp"

#include <algorithm>
#include <charconv>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

/// Shorter runs read better spelt out, as in AABAB.
constexpr std::size_t shortestCountedRun = 5;

Error notARate(char character, std::size_t index) {
  const bool printable = character > ' ' && character <= '~';
  return badSetting("pattern", "{} at position {} is not a rate; use letters A to F, as in AABAB",
                    printable ? fmt::format("'{}'", character) : "the character", index + 1);
}

}  // namespace

std::string parsePattern(std::string_view text) {
  std::string letters;
  for (std::size_t at = text.find_first_not_of(" \t"); at < text.size();
       at = text.find_first_not_of(" \t", at)) {
    const char letter = text[at] >= 'a' ? static_cast<char>(text[at] - 'a' + 'A') : text[at];
    if (letter < 'A' || letter >= 'A' + letterCount) throw notARate(text[at], at);
    ++at;

    unsigned count = 1;
    const auto [end, problem] = std::from_chars(text.data() + at, text.data() + text.size(), count);
    if (count == 0)
      throw badSetting("pattern", "the count at position {} is 0; use 1 or more, as in B6A6", at + 1);
    if (problem == std::errc::result_out_of_range || letters.size() + count > maxPatternLength) {
      throw badSetting("pattern", "it is longer than the limit of {} letters", maxPatternLength);
    }
    letters.append(count, letter);
    at = end - text.data();
  }
  if (letters.empty()) throw badSetting("pattern", "it is empty; use letters A to F, as in AABAB");
  return letters;
}

std::string shortPattern(std::string_view letters) {
  std::string text;
  while (!letters.empty()) {
    const std::size_t run = std::min(letters.find_first_not_of(letters[0]), letters.size());
    text += run < shortestCountedRun ? std::string(run, letters[0]) : fmt::format("{}{}", letters[0], run);
    letters.remove_prefix(run);
  }
  return text;
}

}  // namespace lyapunov
