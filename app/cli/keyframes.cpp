#include "app/cli/keyframes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/program/choices.hpp"
#include "app/program/program.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/film_marks.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// `word` is a file or, where there is no such file, the name of a preset.
OpenedScene keyframeNamed(const Arguments& arguments, const std::optional<std::string>& word) {
  static const std::vector<Preset> builtIn = presets();
  std::error_code ignored;
  const bool preset = word && !arguments.has("--preset") && !std::filesystem::exists(*word, ignored) &&
                      std::ranges::count(builtIn, lowerCase(*word), &Preset::name) > 0;
  return preset ? editedScene(arguments, std::nullopt, presetScene(*word)) : editedScene(arguments, word);
}

/// `light-angle` is the option of the key `light_angle`.
std::string sweptKey(const std::string& name) {
  std::string key = lowerCase(name);
  std::ranges::replace(key, '-', '_');
  return key;
}

/// Nothing for a setting that is no number of the system.
std::optional<NumberName> numberNamed(const Scene& scene, const std::string& name) {
  // The sweep may be all that gives a parameter its value.
  if (std::ranges::count(syntaxOf(scene).parameters, name) > 0)
    return NumberName{NumberName::Kind::Parameter, name};
  for (const NumberName& number : numberNames(scene)) {
    if (number.text() != name &&
        (number.kind == NumberName::Kind::Parameter || lowerCase(number.text()) != lowerCase(name)))
      continue;
    if (uses(scene, number)) return number;
    throw badSetting("sweep", "the pattern {} has no letter {}, so nothing would change",
                     shortPattern(scene.pattern), name);
  }
  std::vector<std::string_view> keys{"morph", "offset", "light_angle", "light_height", "gloss", "metal"};
  if (isVolume(scene)) {
    keys.insert(keys.end(), {"level", "density", "cut", "turn", "fov"});
  } else {
    keys.insert(keys.end(), {"relief", "rotate", "skew"});
  }
  if (std::ranges::count(keys, sweptKey(name)) > 0) return std::nullopt;
  throw badSetting("sweep",
                   "'{}' cannot be swept; use a letter, a parameter, a start such as x0, or one of {}", name,
                   fmt::join(keys, ", "));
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
  const std::optional<NumberName> number = numberNamed(opened.scene, name);
  const auto endAt = [&](double value) {
    try {
      if (number) setAmount(opened.scene, *number, value);
      opened.scene = edited(opened.scene, number ? Edits{} : Edits{{sweptKey(name), value}});
      validate(opened.scene);
      return opened.scene;
    } catch (const Error& error) {
      const bool swept =
          number ? error.parts().setting == number->key() && number->kind == NumberName::Kind::Rate
                 : error.parts().setting == sweptKey(name);
      throw swept ? error.about("sweep") : opened.located(error);
    }
  };
  return {endAt(range.from), endAt(range.to)};
}

std::vector<Scene> turntableEnds(const Arguments& arguments) {
  if (arguments.has("--sweep") || arguments.all("SCENE").size() > 1)
    throw badInput(
        "--turntable: it turns one scene; to change more, give keyframes that differ in their turn");
  const Scene scene = keyframeNamed(arguments, arguments.text("SCENE")).validScene();
  if (!isVolume(scene))
    throw badInput("--turntable: only a volume has sides; add a third range, as in --pattern ABC --c 2:4");
  return {scene, edited(scene, {{"turn", scene.volume.turn + 360}})};
}

/// The frames in each of a list of times. `--durations` also takes auto, which gives 0.
std::vector<int> frameCounts(const Arguments& arguments, const std::string& key, double fps) {
  const std::string option = "--" + key;
  const std::optional<std::string> text = arguments.text(option);
  if (!text) return {};
  const bool legs = key == "durations";
  std::vector<int> counts;
  for (const std::string_view word : split(*text, ',')) {
    const bool shared = legs && lowerCase(trimmed(word)) == "auto";
    const double seconds = shared ? 0 : parseNumber(option, withoutSeconds(word));
    if (!shared && !((legs ? seconds > 0 : seconds >= 0) && seconds * fps <= maxFrames)) {
      throw badSetting(key, "{} is out of range; use seconds {} 0, up to the {:g} that make {} frames", word,
                       legs ? "above" : "from", maxFrames / fps, maxFrames);
    }
    counts.push_back(framesIn(seconds, fps));
  }
  return counts;
}

FilmMarks marksOf(const std::filesystem::path& file) {
  // A pipe can be read only once.
  if (std::error_code absent; extensionOf(file) != ".toml" || !std::filesystem::is_regular_file(file, absent))
    return {};
  const MarkedText marked = readFilmMarks(readTextFile(file, maxSceneBytes));
  if (!marked.unclearLines.empty()) {
    tell(
        fmt::format("warning: {}:{}: this time is ignored; give each once, on a line of its own, in seconds "
                    "from 0 to {}, as in # Hold: 2.5 s",
                    file.string(), fmt::join(marked.unclearLines, ","), Stay::longest));
  }
  return marked.marks;
}

/// The keyframes as the user named them, and the times that their files give.
struct NamedKeyframes {
  std::vector<std::string> names;
  std::vector<Stay> stays;
};

/// Drops the files that say they are no keyframes, unless the film needs them.
NamedKeyframes markedKeyframes(const std::vector<std::string>& names) {
  std::vector<FilmMarks> marks(names.size());
  std::ranges::transform(names, marks.begin(), marksOf);
  const bool allNeeded = std::ranges::count(marks, true, &FilmMarks::keyframe) < 2;
  NamedKeyframes kept;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (allNeeded || marks[at].keyframe) {
      kept.names.push_back(names[at]);
      kept.stays.push_back(marks[at].stay);
    } else {
      tell(fmt::format("warning: {} is left out, since it says that it is not a keyframe", names[at]));
    }
  }
  return kept;
}

/// The keyframes' files give the times that no option does.
void takeMarkedTimes(Timing& timing, const Arguments& arguments, double fps, const std::vector<Stay>& stays,
                     int legs) {
  std::vector<int> holds;
  std::vector<int> durations;
  for (const Stay& stay : stays) {
    holds.push_back(framesIn(stay.hold, fps));
    durations.push_back(framesIn(stay.duration, fps));
  }
  durations.resize(legs);
  if (timing.holds.empty()) timing.holds = holds;
  if (!timing.durations.empty()) return;
  if (arguments.has("--frames") && std::ranges::count(durations, 0) == 0) {
    tell("warning: --frames takes the place of the durations in the keyframes' files");
  } else {
    timing.durations = durations;
  }
}

Animation timed(const Arguments& arguments, double fps, std::vector<Scene> keyframes,
                const NamedKeyframes& named, const std::stop_token& stop) {
  settleVolumes(keyframes, chooseCrew("cpu", Precision::F64, resolveThreads(arguments)), stop);
  Timing timing{.loop = arguments.has("--loop") || arguments.has("--turntable"),
                .durations = frameCounts(arguments, "durations", fps),
                .holds = frameCounts(arguments, "holds", fps)};
  if (const auto text = arguments.text("--frames")) timing.frames = parseInt("--frames", *text);
  if (const auto text = arguments.text("--ease")) timing.easing = parseEasing(*text);
  const auto fit = [](std::vector<int>& list, std::size_t count, const char* key, const char* what) {
    if (list.size() == 1) list.resize(count, int{list.front()});
    if (list.empty() || list.size() == count) return;
    throw badSetting(key, "{} times are given, and the film has {} {}{}; give one for each, or one for all",
                     list.size(), count, what, count == 1 ? "" : "s");
  };
  const int legs = Animation(keyframes, {.frames = maxFrames, .loop = timing.loop}, named.names).legs();
  fit(timing.durations, legs, "durations", "leg");
  fit(timing.holds, keyframes.size(), "holds", "keyframe");
  if (arguments.has("--frames") && !timing.durations.empty() && std::ranges::count(timing.durations, 0) == 0)
    throw badSetting("frames", "every leg has a duration, so none would take them; give one or the other");
  takeMarkedTimes(timing, arguments, fps, named.stays, legs);
  return {std::move(keyframes), std::move(timing), named.names};
}

}  // namespace

Options animationOptions() {
  Options options = sceneOptions();
  options.front().repeats = true;
  options.front().choices = presetChoices;
  options.front().help =
      "The keyframes in order: scene files, pictures made by this program, or presets' names";
  for (Option option : Options{
           {"--frames", "120", "The number of frames, shared by the legs so that the camera keeps one speed"},
           {"--durations", "S[,S...]",
            "The seconds of each leg, or of all; one that is auto shares --frames"},
           {"--holds", "S[,S...]", "The seconds for which to stay at each keyframe, or at all"},
           {"--sweep", "NAME=FROM:TO",
            "Vary a rate, a parameter, a start, morph, offset, rotate or the light in one scene, as in c=3:4",
            true},
           {"--turntable", "", "Go once round a volume, in a film that loops"},
           {.name = "--ease",
           .value = "none",
           .help = "in starts each leg from rest, out brings it to rest, in-out does both; ends eases the "
                   "whole film",
           .choices = choiceOf(easingNames)},
           {"--loop", "", "Return to the start, so that the film repeats without a jump"}}) {
    option.group = "Animation";
    options.push_back(std::move(option));
  }
  return options;
}

Animation resolveAnimation(const Arguments& arguments, double fps, const std::stop_token& stop) {
  if (arguments.has("--turntable")) return timed(arguments, fps, turntableEnds(arguments), {}, stop);
  if (arguments.has("--sweep")) return timed(arguments, fps, sweepEnds(arguments), {}, stop);

  const NamedKeyframes named = markedKeyframes(arguments.all("SCENE"));
  if (named.names.size() < 2) {
    throw badInput(
        "animate needs two or more scenes as keyframes, or one and a --sweep, as in --sweep x0=0.1:0.5");
  }
  std::vector<Scene> keyframes;
  keyframes.reserve(named.names.size());
  for (const std::string& name : named.names)
    keyframes.push_back(keyframeNamed(arguments, name).validScene());
  return timed(arguments, fps, std::move(keyframes), named, stop);
}

}  // namespace lyapunov
