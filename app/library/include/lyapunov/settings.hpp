#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace lyapunov::api {

/// A key of settingTable and its value, which is kept as the command line would take it.
struct Setting {
  Setting(std::string name, std::string value) : key(std::move(name)), text(std::move(value)) {}
  /// A number, a range, a point or a size, as in `{"x0", 0.3}`, `{"a", {2, 4}}` and `{"size", {640, 480}}`.
  Setting(std::string name, std::initializer_list<double> numbers);
  template <class Number>
  requires std::integral<Number> || std::floating_point<Number> Setting(std::string name, Number number)
      : Setting(std::move(name), {static_cast<double>(number)}) {
    if constexpr (std::same_as<Number, bool>) text = number ? "true" : "false";
  }

  std::string key;
  std::string text;
};

/// Of two with one key the later counts. `param` and `start` repeat, once for each name.
using Settings = std::vector<Setting>;

struct SettingInfo {
  enum class Kind {
    Flag,
    Whole,
    Number,
    Text,
    Path,   ///< A file's, or a name.
    Named,  ///< `NAME=VALUE`
  };

  std::string key;
  Kind kind;
  std::string help;
  char separator = 0;              ///< Between its numbers, if it can take several.
  std::vector<std::string> words;  ///< It takes these too, such as `auto`.
};

/// Every setting of a scene, and those that say where it comes from and what computes it.
const std::vector<SettingInfo>& settingTable();
/// Throws Error, naming the nearest, if there is no such key.
const SettingInfo& settingInfo(const std::string& key);

}  // namespace lyapunov::api
#pragma GCC visibility pop
