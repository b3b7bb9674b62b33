#include "engine/input/par_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// Takes one line off the text, with those that backslashes join to it, and without comments.
std::string takeJoinedLine(std::string_view& text, int& linesTaken) {
  std::string joined;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    ++linesTaken;
    const std::string_view content = trimmed(line.substr(0, line.find(';')));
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
  constexpr char controlZ = '\x1A';
  text = text.substr(0, text.find(controlZ));
  std::vector<ParEntry> entries;
  std::string name;
  for (int linesTaken = 0; !text.empty();) {
    const int line = linesTaken + 1;
    const std::string joined = takeJoinedLine(text, linesTaken);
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
