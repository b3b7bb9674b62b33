#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lyapunov {

/// A word that a shell offers.
struct Choice {
  std::string word;
  std::string help;
};

using Choices = std::vector<Choice>;
using ChoiceSource = std::function<Choices()>;

struct Option {
  std::string name;  ///< `--size`, or `SCENE` for words that stand alone.
  std::string
      value;  ///< How the help shows its value. Empty for a flag. FILE, FOLDER or PATH in it completes files.
  std::string help;
  bool repeats = false;  ///< Otherwise the last one given wins, and a second lone word is refused.
  std::string shortName;
  std::string group = "General";  ///< Its heading in the help.
  ChoiceSource choices;
  bool list = false;  ///< Its value may be several, parted by commas.

  bool standsAlone() const { return !name.starts_with('-'); }
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// What the user gave, as typed, by the options' names. engine/base/text.hpp reads the numbers.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> given;
  std::vector<std::string> order;  ///< Each option, once for every time that it was given.

  bool has(std::string_view name) const { return given.contains(name); }
  std::vector<std::string> all(std::string_view name) const {
    return has(name) ? given.find(name)->second : std::vector<std::string>{};
  }
  std::optional<std::string> text(std::string_view name) const {
    return has(name) ? std::optional(given.find(name)->second.back()) : std::nullopt;
  }
};

}  // namespace lyapunov
