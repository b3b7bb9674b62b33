#include "app/program/render_options.hpp"

#include <fmt/ranges.h>

#include "app/program/command_line.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/size_palettes.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

constexpr int maxThreads = 4096;

Options grouped(const std::string& group, Options options) {
  for (Option& option : options) option.group = group;
  return options;
}

/// If the option was given, sets `target` to `parse(option, value)`.
template <class Target, class Parse>
void takeOption(const Arguments& arguments, std::string_view option, Target& target, Parse parse) {
  if (const auto text = arguments.text(option)) target = parse(option, *text);
}

OpenedScene startingScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                          std::optional<Size> parScreen, const Scene& fallback) {
  const std::optional<std::string> preset = arguments.text("--preset");
  if (!file) {
    if (arguments.has("--entry")) throw badInput("--entry: it needs a Fractint .par file to choose from");
    return {preset ? presetScene(*preset) : fallback};
  }
  if (preset) throw badInput("--preset: {} is a scene too; give one or the other", file->string());
  if (std::error_code unknown;
      !file->has_extension() && !file->has_parent_path() && !std::filesystem::exists(*file, unknown)) {
    const std::vector<Preset> builtIn = presets();
    if (const auto near = nearName(file->string(), namesOf(builtIn, &Preset::name))) {
      throw badInput("{}: there is no such file; the nearest built-in scene is --preset {}", file->string(),
                     *near);
    }
  }
  OpenedScene opened = readScene(*file, {arguments.text("--entry"), parScreen});
  for (const std::string& note : opened.notes) tell("warning: " + note);
  return opened;
}

std::string rangeOrderOf(const Arguments& arguments) {
  std::string order;
  std::map<std::string, std::size_t> seen;
  for (const std::string& option : arguments.order) {
    if (!option.starts_with("--")) continue;
    order += option.substr(2);
    if (const std::vector<std::string> texts = arguments.all(option);
        (option == "--param" || option == "--start") && seen[option] < texts.size()) {
      order += fmt::format(":{}", trimmed(split(texts[seen[option]++], '=').front()));
    }
    order += ' ';
  }
  return order;
}

/// `--a` sets a rate, even in a system that has a parameter of that name.
void refuseParameterAsRate(const Arguments& arguments, const Scene& scene) {
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    const std::optional<std::string> text = arguments.text("--" + rate.key());
    if (!text || amountOf(scene, {NumberName::Kind::Parameter, rate.key()}) == Amount() ||
        uses(scene, rate) || isPlainMap(scene, systemOf(scene)))
      continue;
    throw badSetting(rate.key(), "it sets the rate {}, which this system does not use", letter)
        .advise("for its parameter write {}", {{"param", rate.key() + "=" + *text}});
  }
}

/// Each period finds its colour by its place along the gradient, which these settings move.
void refuseShiftedPeriods(const Edits& edits, const Scene& scene) {
  if (scene.show != Show::Period) return;
  Scene usual = scene;
  usual.palette = periodPalette();
  if (scene.palette.chaos.colours != usual.palette.chaos.colours) return;
  for (const char* key : {"range", "contrast", "equalise", "repeat", "offset", "reverse"}) {
    const Setting& setting = *std::ranges::find(sceneSettings(), std::string_view(key), &Setting::key);
    if (!edits.contains(key) || setting.in(scene) == setting.in(usual)) continue;
    throw badSetting(key, "each period has a colour of its own, and this would give it another's")
        .advise("leave it out, or colour periods along a gradient, as with {}", {{"palette", "viridis"}});
  }
}

/// When the ranges that were typed find the directions taken, it is the scene's own that need values.
void refuseInheritedRanges(const Arguments& arguments, const Scene& scene) {
  const std::string order = " " + rangeOrderOf(arguments);
  const auto isTyped = [&](const NumberName& number) {
    const std::string word =
        number.kind == NumberName::Kind::Rate ? number.key() : number.key() + ":" + number.name;
    return order.find(" " + word + " ") != std::string::npos ||
           (number.text() == "x0" && arguments.has("--x0"));
  };
  std::vector<std::string> ranges;
  std::vector<Mention> fixes;
  std::string blamed;
  for (const NumberName& number : numberNames(scene)) {
    const Amount amount = amountOf(scene, number);
    const auto* range = std::get_if<Range>(&amount);
    if (range == nullptr || !uses(scene, number)) continue;
    ranges.push_back(number.text());
    if (isTyped(number)) {
      blamed = number.key();
    } else {
      const std::string name = number.kind == NumberName::Kind::Rate ? "" : number.name + "=";
      fixes.push_back({number.key(), fmt::format("{}{:.15g}", name, range->centre())});
    }
  }
  if (blamed.empty() || ranges.size() <= 2 || ranges.size() > fixes.size() + 2) return;
  fixes.resize(ranges.size() - 2);
  const std::vector<std::string_view> places(fixes.size(), "{}");
  throw badSetting(blamed, "{} and {} all have ranges, and a picture has two directions",
                   fmt::join(ranges.begin(), ranges.end() - 1, ", "), ranges.back())
      .advise(fmt::format("fix {}, as in {}", fixes.size() == 1 ? "one" : "the scene's own",
                          fmt::join(places, " ")),
              fixes);
}

Edits editsOf(const Arguments& arguments) {
  Edits edits;
  const std::optional<std::string> entry = arguments.text("--palette-entry");
  bool entryUsed = false;
  for (const Setting& setting : sceneSettings()) {
    const std::string& key = setting.key;
    const std::string option = optionWords({key});
    if (setting.access.type == Setting::Type::Flag && arguments.has(optionWords({"no_" + key}))) {
      if (arguments.has(option)) throw badSetting(key, "its opposite is given too; give one or the other");
      edits[setting.key] = false;
    }
    const std::optional<std::string> text = arguments.text(option);
    if (!text) continue;
    Value& value = edits[setting.key] = parseValue(setting, *text);
    if (setting.access.type == Setting::Type::Flag) value = true;
    if (setting.access.type == Setting::Type::Palette) {
      const bool takesEntry = entry && extensionOf(*text) == ".ugr";
      entryUsed = entryUsed || takesEntry;
      const auto open = [&] { return openPalette(takesEntry ? *text + "#" + *entry : *text); };
      value = key == "palette" ? open() : blaming(key, open);
    }
    if (auto* amounts = std::get_if<Amounts>(&value)) {
      std::vector<std::string> texts = arguments.all(option);
      std::ranges::reverse(texts);
      for (const std::string& each : texts) amounts->merge(amountsIn(parseValue(setting, each)));
    }
  }
  if (entry && !entryUsed) throw badInput("--palette-entry: it needs a .ugr file to choose from");
  edits[rangeOrderKey] = rangeOrderOf(arguments);
  return edits;
}

}  // namespace

Options sceneOptions() {
  Options options = grouped(
      "Scene", {{"SCENE", "", "A .toml scene, a picture made by this program, or a Fractint .par file"},
                {"--preset", "NAME", "Start from a built-in scene; `lyapunov presets` lists them"},
                {"--entry", "NAME", "The entry of a .par file"}});
  const Scene standard;
  for (const Setting& setting : sceneSettings()) {
    const std::string& key = setting.key;
    const bool flag = setting.access.type == Setting::Type::Flag;
    Option option{optionWords({key}),
                  setting.details.placeholder,
                  setting.help,
                  setting.access.type == Setting::Type::Numbers,
                  "",
                  setting.details.group};
    if (option.value.empty() && !flag)
      option.value = setting.in(standard) == Value() ? "VALUE" : textOf(setting.in(standard));
    options.push_back(option);
    if (key == "palette")
      options.push_back({"--palette-entry", "NAME", "The gradient of a .ugr file", false, "", option.group});
    if (flag)
      options.push_back(
          {optionWords({"no_" + key}), "", "Undo a scene's " + option.name, false, "", option.group});
  }
  return options;
}

OpenedScene editedScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                        const Scene& fallback) {
  const Edits edits = editsOf(arguments);
  std::optional<Size> parScreen;
  if (edits.contains("size") && fitOf(edits) == Fit::Stretch) parScreen = std::get<Size>(edits.at("size"));
  OpenedScene opened = startingScene(arguments, file, parScreen, fallback);
  opened.scene = edited(opened.scene, edits);
  refuseShiftedPeriods(edits, opened.scene);
  opened.located = [edits, inFile = opened.located](const Error& error) {
    return edits.contains(error.parts().setting) ? error : inFile(error);
  };
  return opened;
}

Scene resolveScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                   const Scene& fallback) {
  const OpenedScene opened = editedScene(arguments, file, fallback);
  if (!opened.scene.axes.spare.empty()) refuseInheritedRanges(arguments, opened.scene);
  Scene scene = opened.validScene();
  refuseParameterAsRate(arguments, scene);
  return scene;
}

std::vector<std::string> idleOptions(const Arguments& arguments, const Scene& scene) {
  const bool hasRate = usesPattern(scene);
  std::vector<std::string> notes;
  const auto note = [&](const std::string& key, bool idle, const std::string& cause) {
    if (idle && arguments.has("--" + key))
      notes.push_back(fmt::format("--{} has no effect, since {}", key, cause));
  };
  for (char letter = 'A'; letter < 'A' + letterCount; ++letter) {
    const NumberName rate = NumberName::rate(letter);
    note(rate.key(), !uses(scene, rate),
         hasRate ? fmt::format("the pattern has no {}", letter) : "the system has no r");
  }
  note("pattern", !hasRate && scene.pattern != "AB", "the system has no r");
  note("dt", !isFlow(scene), "a map has no time step");
  note("seed", scene.forcing != Forcing::Random, "the pattern is not random");
  note("morph-to", scene.morph == 0, "--morph is 0");
  for (const char* key : {"light-angle", "light-height", "gloss", "metal"})
    note(key, !scene.lighting.isOn(), "--relief is 0");
  return notes;
}

Scene resolveScene(const Arguments& arguments) { return resolveScene(arguments, arguments.text("SCENE")); }

Scene surveyed(const Invocation& invocation, const Scene& scene) {
  if (!needsSurvey(scene)) return scene;
  return surveyed(scene, chooseCrew("cpu", Precision::F64, resolveThreads(invocation.arguments)),
                  invocation.stop);
}

Options deviceOptions() {
  return grouped(
      "Devices",
      {{"--backend", "auto", "auto, cpu, opencl, vulkan, or a device, as in vulkan:1 or opencl:nvidia"},
       {"--threads", "N", "Processor threads; one per core if not given"},
       {"--no-cycle-exit", "", "Compute every step, even of an orbit that repeats exactly"}});
}

int resolveThreads(const Arguments& arguments) {
  int threads = 0;
  takeOption(arguments, "--threads", threads, parseInt);
  if (arguments.has("--threads")) requireWithin("threads", threads, 1, maxThreads);
  return threads;
}

Crew resolveCrew(const Arguments& arguments, Precision precision) {
  return chooseCrew(arguments.text("--backend").value_or("auto"), precision, resolveThreads(arguments));
}

Job resolveJob(const Arguments& arguments, const Scene& scene) {
  refuseFlatStart(scene);
  return makeJob(scene, !arguments.has("--no-cycle-exit"));
}

Options outputOptions() {
  return grouped("Output",
                 {{"--output", "FILE", ".png, .tif, .jpg, .svg, .npy or .toml; it may repeat", true, "-o"},
                  {"--depth", "8", "Bits per channel of a TIFF: 8 or 16"},
                  {"--dpi", "N", "The print resolution to record in a PNG, TIFF or JPEG"}});
}

std::vector<std::filesystem::path> resolveOutputPaths(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("--output");
  return {names.begin(), names.end()};
}

OutputOptions resolveOutputOptions(const Arguments& arguments) {
  OutputOptions options;
  takeOption(arguments, "--depth", options.depth, parseInt);
  takeOption(arguments, "--dpi", options.dpi, parseNumber);
  validate(options);
  return options;
}

}  // namespace lyapunov
