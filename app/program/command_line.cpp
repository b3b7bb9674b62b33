#include "app/program/command_line.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {

namespace {

bool gives(const Edits& edits, const Scene& scene) try {
  return edited({}, edits) == scene;
} catch (const Error&) {
  return false;  // Such as an axis whose range has been left out.
}

/// A scene's text has none of what those shells expand between double quotes. Only a palette's table has
/// quotes of its own, and TOML takes single ones as well.
std::string windowsWord(std::string text) {
  if (shellWord(text) == text) return text;
  std::ranges::replace(text, '"', '\'');
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return '"' + text + '"';
}

}  // namespace

std::string shellWord(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.,:/";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string optionWords(const Mention& mention) {
  std::string option = mention.setting == "output" ? "-o" : "--" + mention.setting;
  std::ranges::replace(option, '_', '-');
  return plainWords({option, mention.value});
}

std::string commandLine(const Scene& marked, Shell shell) {
  const auto quoted = [&](std::string_view word) {
    return shell == Shell::Posix ? shellWord(word) : windowsWord(std::string(word));
  };
  Scene scene = marked;
  scene.survey = {};
  scene.figure = {};  // A picture needs none of it.
  Edits edits;
  for (const Setting& setting : sceneSettings()) {
    if (const Value value = setting.in(scene); value.index() > 0) edits[setting.key] = value;
  }
  std::string palette = textOf(scene.palette);
  for (const NamedPalette& named : namedPalettes()) {
    Edits trial = edits;
    trial["palette"] = named.palette;
    if (!gives(trial, scene)) continue;
    edits = trial;
    palette = named.name;
  }
  std::string line = "lyapunov render";
  for (const Setting& setting : sceneSettings()) {
    const auto edit = edits.extract(setting.key);
    // Left out, a number that is auto by default would be.
    const bool needed = setting.details.identifies || setting.details.placeholder == "auto";
    if (!edit || (!needed && gives(edits, scene))) continue;
    const Value& value = edits[setting.key] = edit.mapped();
    const std::string& key = setting.key;
    const std::string text = key == "palette" ? palette : textOf(value);
    if (const bool* on = std::get_if<bool>(&value)) {
      line += " " + optionWords({*on ? key : "no_" + key});
    } else if (setting.access.type == Setting::Type::Numbers) {
      for (const std::string_view word : split(text, ' ')) line += " " + optionWords({key, quoted(word)});
    } else {
      line += " " + optionWords({key, quoted(text)});
    }
  }
  return line;
}

}  // namespace lyapunov
