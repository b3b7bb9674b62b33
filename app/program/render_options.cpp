#include "app/program/render_options.hpp"

#include "app/program/choices.hpp"
#include "app/program/command_line.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/io/scene_request.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

Options grouped(const std::string& group, Options options) {
  for (Option& option : options) option.group = group;
  return options;
}

/// If the option was given, sets `target` to `parse(option, value)`.
template <class Target, class Parse>
void takeOption(const Arguments& arguments, std::string_view option, Target& target, Parse parse) {
  if (const auto text = arguments.text(option)) target = parse(option, *text);
}

/// In the order given. Some commands change what was given, and leave the order as it was.
SceneRequest sceneRequestOf(const Arguments& arguments, const std::optional<std::filesystem::path>& file) {
  SceneRequest request{.file = file};
  std::map<std::string, std::size_t> taken;
  const auto take = [&](const std::string& option) {
    if (option == "SCENE") return false;  // A film has any number, and comes here for each.
    const std::vector<std::string> texts = arguments.all(option);
    if (taken[option] == texts.size()) return false;
    const std::string& text = texts[taken[option]++];
    for (const std::string_view key : requestKeys()) {
      if (option == optionWords({std::string(key)})) request.given.push_back({std::string(key), text});
    }
    return true;
  };
  for (const std::string& option : arguments.order) take(option);
  for (const auto& given : arguments.given) {
    while (take(given.first)) continue;
  }
  for (const Setting& setting : sceneSettings()) {
    const std::string& key = setting.key;
    if (setting.access.type != Setting::Type::Flag) continue;
    const bool on = request.has(key);
    const bool off = arguments.has(optionWords({"no_" + key}));
    if (on && off) throw badSetting(key, "its opposite is given too; give one or the other");
    if (on || off) request.given.push_back({key, fmt::to_string(on)});
  }
  return request;
}

void warn(const std::string& note) { tell("warning: " + note); }

}  // namespace

Options sceneOptions() {
  Options options = sceneAndCurveOptions();
  std::erase_if(options, [](const Option& option) { return option.group == "Curve"; });
  return options;
}

Options sceneAndCurveOptions() {
  Options options = grouped(
      "Scene", {{"SCENE", "", "A .toml scene, a picture made by this program, or a Fractint .par file"},
                {.name = "--preset",
                 .value = "NAME",
                 .help = "Start from a built-in scene; `lyapunov presets` lists them",
                 .choices = presetChoices},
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
                  setting.details.group,
                  choicesFor(setting)};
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
  return editedScene(sceneRequestOf(arguments, file), fallback, warn, optionWords);
}

Scene resolveScene(const Arguments& arguments, const std::optional<std::filesystem::path>& file,
                   const Scene& fallback) {
  return requestedScene(sceneRequestOf(arguments, file), fallback, warn, optionWords);
}

std::vector<std::string> idleOptions(const Arguments& arguments, const Scene& scene) {
  return idleSettings(sceneRequestOf(arguments, {}), scene, optionWords);
}

Scene resolveScene(const Arguments& arguments) { return resolveScene(arguments, arguments.text("SCENE")); }

Scene surveyed(const Invocation& invocation, const Scene& scene) {
  if (!needsSurvey(scene)) return scene;
  return surveyed(scene, chooseCrew("cpu", Precision::F64, resolveThreads(invocation.arguments)),
                  invocation.stop);
}

Options deviceOptions() {
  return grouped("Devices",
                 {{.name = "--backend",
                   .value = "auto",
                   .help = "auto, cpu, opencl, vulkan, or a device, as in vulkan:1 or opencl:nvidia",
                   .choices = backendChoices},
                  {"--threads", "N", "Processor threads; one per core if not given"},
                  {"--no-cycle-exit", "", "Compute every step, even of an orbit that repeats exactly"}});
}

int resolveThreads(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--threads");
  return text ? parseThreads(*text) : 0;
}

Crew resolveCrew(const Arguments& arguments, Precision precision) {
  return chooseCrew(arguments.text("--backend").value_or("auto"), precision, resolveThreads(arguments));
}

Job resolveJob(const Arguments& arguments, const Scene& scene) {
  refuseFlatStart(scene);
  return makeJob(scene, !arguments.has("--no-cycle-exit"));
}

Options outputOptions() {
  static constexpr std::array<std::string_view, 2> depths{"8", "16"};
  return grouped("Output", {{"--output", "FILE", ".png, .tif, .jpg, .svg, .npy, .npz or .toml; it may repeat",
                             true, "-o"},
                            {.name = "--depth",
                             .value = "8",
                             .help = "Bits per channel of a TIFF: 8 or 16",
                             .choices = choiceOf(depths)},
                            {"--dpi", "N", "The print resolution to record in a PNG, TIFF or JPEG"}});
}

std::vector<std::filesystem::path> resolveOutputPaths(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("--output");
  return {names.begin(), names.end()};
}

OutputOptions resolveOutputOptions(const Arguments& arguments, const std::filesystem::path& original) {
  OutputOptions options = withOptionsOf(original, {});
  takeOption(arguments, "--depth", options.depth, parseInt);
  takeOption(arguments, "--dpi", options.dpi, parseNumber);
  validate(options);
  return options;
}

}  // namespace lyapunov
