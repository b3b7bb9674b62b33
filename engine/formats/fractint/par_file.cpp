#include "engine/formats/fractint/par_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// This line, with those that backslashes join to it, and without comments.
std::string joinedLine(std::string_view first, DosLines& lines) {
  std::string joined;
  for (std::optional line = first; line; line = lines.next()) {
    const std::string_view content = trimmed(line->substr(0, line->find(';')));
    joined += content;
    if (!content.ends_with('\\')) break;
    joined.pop_back();
  }
  return joined;
}

void addSettings(ParEntry& entry, std::string_view words, int line) {
  for (words = trimmed(words); !words.empty(); words = trimmed(words)) {
    const std::string_view word = words.substr(0, words.find_first_of(" \t"));
    words.remove_prefix(word.size());
    const std::string_view key = word.substr(0, word.find('='));
    entry.settings.push_back(
        {lowerCase(key), std::string(word.substr(std::min(key.size() + 1, word.size()))), line});
  }
}

}  // namespace

const ParSetting* ParEntry::find(std::string_view key) const {
  const auto last = std::find_if(settings.rbegin(), settings.rend(),
                                 [&](const ParSetting& setting) { return setting.key == key; });
  return last == settings.rend() ? nullptr : &*last;
}

std::vector<ParEntry> parseParFile(std::string_view text) {
  std::vector<ParEntry> entries;
  std::string name;
  DosLines lines(text);
  while (const auto first = lines.next()) {
    const int line = lines.number();
    const std::string joined = joinedLine(*first, lines);
    for (std::string_view rest = joined; !rest.empty();) {
      const std::string_view words = rest.substr(0, rest.find_first_of("{}"));
      const std::string_view brace = rest.substr(words.size(), 1);
      rest.remove_prefix(words.size() + brace.size());
      if (brace != "{" && !entries.empty() && !entries.back().closed) {
        addSettings(entries.back(), words, line);
        entries.back().closed = brace == "}";
      } else if (!trimmed(words).empty()) {
        name = trimmed(words);
      }
      if (brace == "{") entries.push_back({.name = std::exchange(name, {}), .line = line});
    }
  }
  return entries;
}

}  // namespace lyapunov
