#include "engine/formats/scene_toml.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/scene/maps.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

std::string constantKey(std::size_t index) { return {static_cast<char>('c' + index)}; }

std::string rangeToToml(const Range& range) {
  return fmt::format("[{}, {}]", tomlNumber(range.from), tomlNumber(range.to));
}

/// A parameter's name is always a bare key.
std::string parametersToToml(const Parameters& parameters) {
  std::string text;
  for (const auto& [name, value] : parameters) {
    text += fmt::format("{} {} = {}", text.empty() ? "{" : ",", name, tomlNumber(value));
  }
  return text + " }";
}

void checkVersion(const TomlTable& file) {
  const std::int64_t version = file.count("version").value_or(1);
  if (version > sceneFormatVersion) {
    throw badInput("{}: this scene has format {}, and this program reads up to {}; use a newer Lyapunov",
                   file.where("version"), version, sceneFormatVersion);
  }
  if (version < 1)
    throw badInput("{}: there is no format {}; the first is 1", file.where("version"), version);
}

View viewIn(const TomlTable& file) {
  View view;
  if (const auto a = file.pair("a")) view.a = {a->first, a->second};
  if (const auto b = file.pair("b")) view.b = {b->first, b->second};
  view.rotation = file.number("rotate").value_or(view.rotation);
  view.skew = file.number("skew").value_or(view.skew);
  view.swapAxes = file.flag("swap_axes").value_or(view.swapAxes);
  return view;
}

Scene sceneIn(const TomlTable& file) {
  file.allowOnly({"version",   "pattern", "a",       "b",         "c",       "d",      "e",
                  "f",         "rotate",  "skew",    "swap_axes", "x0",      "warmup", "iterations",
                  "precision", "size",    "samples", "palette",   "formula", "param"});
  Scene scene;
  if (const auto pattern = file.text("pattern")) scene.pattern = parsePattern(*pattern);
  if (const auto formula = file.text("formula")) setFormula(scene, *formula);
  if (const auto parameters = file.table("param")) {
    for (const std::string& name : parameters->keys())
      scene.parameters[name] = parameters->number(name).value();
  }
  scene.view = viewIn(file);
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    scene.constants[index] = file.number(constantKey(index));
  }
  scene.x0 = file.number("x0").value_or(scene.x0);
  scene.iterations = file.count("iterations").value_or(scene.iterations);
  scene.warmup = file.count("warmup").value_or(defaultWarmup(scene.iterations));
  if (const auto precision = file.text("precision")) scene.precision = parsePrecision(*precision);

  const auto asInt = [&](std::string_view key, double value) {
    return parseInt(file.where(key), fmt::format("{}", value));
  };
  if (const auto size = file.pair("size"))
    scene.size = {asInt("size", size->first), asInt("size", size->second)};
  if (const auto samples = file.number("samples")) scene.samples = asInt("samples", *samples);
  if (auto palette = paletteIn(file)) scene.palette = std::move(*palette);
  validate(scene);
  return scene;
}

}  // namespace

std::string sceneToToml(const Scene& scene) {
  std::string text = "# A Lyapunov fractal. Draw it with: lyapunov render THIS_FILE -o picture.png\n";
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{} = {}\n", key, value);
  };
  add("version", sceneFormatVersion);
  add("pattern", tomlText(shortPattern(scene.pattern)));
  if (!scene.formula.empty()) add("formula", tomlText(scene.formula));
  if (!scene.parameters.empty()) add("param", parametersToToml(scene.parameters));
  add("a", rangeToToml(scene.view.a));
  add("b", rangeToToml(scene.view.b));
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    if (const auto& value = scene.constants[index]) add(constantKey(index), tomlNumber(*value));
  }
  add("rotate", tomlNumber(scene.view.rotation));
  add("skew", tomlNumber(scene.view.skew));
  add("swap_axes", scene.view.swapAxes);
  add("x0", tomlNumber(scene.x0));
  add("warmup", scene.warmup);
  add("iterations", scene.iterations);
  add("precision", tomlText(nameOf(scene.precision)));
  add("size", fmt::format("[{}, {}]", scene.size.width, scene.size.height));
  add("samples", scene.samples);
  return text + "\n" + paletteToToml(scene.palette);
}

Scene sceneFromToml(std::string_view text, std::string_view name) {
  if (text.size() > maxSceneBytes) {
    throw badInput("{}: its scene is larger than the limit of {} KiB", name, maxSceneBytes / 1024);
  }
  const TomlTable file = TomlTable::parse(text, name);
  if (file.keys().empty()) throw badInput("{}: it holds no scene; it has no keys", name);
  checkVersion(file);
  if (std::ranges::count(file.keys(), "map") > 0) {
    throw badInput("{}: a scene holds its map as `formula`", file.where("map"))
        .advise("save a scene with {} to get one", {{"map", "NAME"}});
  }
  try {
    return sceneIn(file);
  } catch (const Error& error) {
    throw file.located(error);
  }
}

}  // namespace lyapunov
