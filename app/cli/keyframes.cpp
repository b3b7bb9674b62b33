#include "app/cli/keyframes.hpp"

#include <algorithm>

#include "app/program/render_options.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/presets.hpp"

namespace lyapunov {
namespace {

/// `word` is a file or, where there is no such file, the name of a preset.
OpenedScene keyframeNamed(const Arguments& arguments, const std::optional<std::string>& word) {
  std::error_code ignored;
  const bool preset = word && !arguments.has("--preset") && !std::filesystem::exists(*word, ignored) &&
                      std::ranges::count(presets(), lowerCase(*word), &Preset::name) > 0;
  return preset ? editedScene(arguments, std::nullopt, presetScene(*word)) : editedScene(arguments, word);
}

NamedNumber numberNamed(const Scene& scene, const std::string& name) {
  // The sweep may be all that gives a parameter its value.
  if (!scene.formula.empty() && std::ranges::count(formula::parse(scene.formula).parameters, name) > 0)
    return {name, "param"};
  for (const NamedNumber& number : namedNumbers(scene)) {
    if (number.key == "param" || number.key != lowerCase(name)) continue;
    if (number.used) return number;
    throw badSetting("sweep", "the pattern {} has no letter {}, so nothing would change",
                     shortPattern(scene.pattern), name);
  }
  throw badSetting("sweep", "'{}' is not a number of the scene; use c to f, x0 or a formula's parameter",
                   name);
}

std::vector<Scene> sweepEnds(const Arguments& arguments) {
  if (arguments.all("--sweep").size() > 1 || arguments.all("SCENE").size() > 1) {
    throw badInput(
        "--sweep: it varies one number in one scene; to vary more, give keyframes that differ in them");
  }
  const std::string text = arguments.text("--sweep").value();
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw badInput("--sweep: '{}' is not a name and a range, as in c=3:4", text);
  const std::string name(trimmed(std::string_view(text).substr(0, equals)));
  const Range range = parseRange("--sweep", text.substr(equals + 1));
  OpenedScene opened = keyframeNamed(arguments, arguments.text("SCENE"));
  const NamedNumber number = numberNamed(opened.scene, name);
  const auto endAt = [&](double value) {
    opened.scene = withNumber(opened.scene, number, value);
    return opened.validScene();
  };
  return {endAt(range.from), endAt(range.to)};
}

}  // namespace

Options animationOptions() {
  Options options = sceneOptions();
  options.front().repeats = true;
  options.front().help =
      "The keyframes in order: scene files, pictures made by this program, or presets' names";
  for (Option option : Options{
           {"--frames", "120", "The number of frames"},
           {"--sweep", "NAME=FROM:TO", "Vary c to f, x0 or a formula's parameter in one scene, as in c=3:4",
            true},
           {"--ease", "none", "Between keyframes: in starts from rest, out comes to rest, in-out does both"},
           {"--loop", "", "Return to the start, so that the film repeats without a jump"}}) {
    option.group = "Animation";
    options.push_back(std::move(option));
  }
  return options;
}

Animation resolveAnimation(const Arguments& arguments) {
  Timing timing{.loop = arguments.has("--loop")};
  if (const auto text = arguments.text("--frames")) timing.frames = parseInt("--frames", *text);
  if (const auto text = arguments.text("--ease")) timing.easing = parseEasing(*text);
  if (arguments.has("--sweep")) return {sweepEnds(arguments), timing};

  const std::vector<std::string> names = arguments.all("SCENE");
  if (names.size() < 2) {
    throw badInput(
        "animate needs two or more scenes as keyframes, or one and a --sweep, as in --sweep x0=0.1:0.5");
  }
  std::vector<Scene> keyframes;
  keyframes.reserve(names.size());
  for (const std::string& name : names) keyframes.push_back(keyframeNamed(arguments, name).validScene());
  return {std::move(keyframes), timing, names};
}

}  // namespace lyapunov
