#include "engine/scene/pattern.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

constexpr std::array<std::string_view, 3> forcingNames{"fibonacci", "thue-morse", "random"};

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
  std::vector<std::pair<std::size_t, std::size_t>>
      groups;  // Where each open one begins, in the letters and the text.
  for (std::size_t at = text.find_first_not_of(" \t"); at < text.size();
       at = text.find_first_not_of(" \t", at)) {
    std::size_t first = letters.size();
    if (text[at] == '(') {
      groups.emplace_back(first, at++);
      continue;
    }
    if (text[at] == ')' && !groups.empty() && groups.back().first < first) {
      first = groups.back().first;
      groups.pop_back();
    } else {
      letters += text[at] >= 'a' ? static_cast<char>(text[at] - 'a' + 'A') : text[at];
      if (letters.back() < 'A' || letters.back() >= 'A' + letterCount) throw notARate(text[at], at);
    }
    ++at;

    unsigned count = 1;
    const auto [end, problem] = std::from_chars(text.data() + at, text.data() + text.size(), count);
    if (count == 0)
      throw badSetting("pattern", "the count at position {} is 0; use 1 or more, as in B6A6", at + 1);
    const std::string repeated = letters.substr(first);
    if (problem == std::errc::result_out_of_range || first + count * repeated.size() > maxPatternLength) {
      throw badSetting("pattern", "it is longer than the limit of {} letters", maxPatternLength);
    }
    for (; count > 1; --count) letters += repeated;
    at = end - text.data();
  }
  if (!groups.empty())
    throw badSetting("pattern", "the '(' at position {} is never closed; write a group as in (AB)5B",
                     groups.back().second + 1);
  if (letters.empty()) throw badSetting("pattern", "it is empty; use letters A to F, as in AABAB");
  return letters;
}

ForcedPattern parseForcedPattern(std::string_view text) {
  const std::string lower = lowerCase(trimmed(text));
  if (lower.starts_with("random:"))
    return {parsePattern(trimmed(text).substr(lower.find(':') + 1)), Forcing::Random};
  const auto named = std::ranges::find(forcingNames, lower);
  if (named != forcingNames.end()) return {"AB", static_cast<Forcing>(named - forcingNames.begin() + 1)};
  if (const auto near = lower.size() > 4 ? nearName(lower, forcingNames) : std::nullopt) {
    throw badSetting("pattern", "'{}' is not a pattern; the nearest is {}", text, *near);
  }
  return {parsePattern(text)};
}

std::string patternText(const ForcedPattern& pattern) {
  if (pattern.forcing == Forcing::Cyclic) return shortPattern(pattern.letters);
  const std::string name(forcingNames[static_cast<int>(pattern.forcing) - 1]);
  return pattern.letters == "AB" ? name : name + ":" + shortPattern(pattern.letters);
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
