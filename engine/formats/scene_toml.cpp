#include "engine/formats/scene_toml.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/colour/palette_toml.hpp"
#include "engine/formats/survey_toml.hpp"
#include "engine/scene/settings.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace {

struct ValueToml {
  std::string operator()(const auto& value) const { return textOf(value); }
  std::string operator()(double value) const { return tomlNumber(value); }
  std::string operator()(const std::string& text) const { return tomlText(text); }
  std::string operator()(Range range) const {
    return fmt::format("[{}, {}]", tomlNumber(range.from), tomlNumber(range.to));
  }
  std::string operator()(Size value) const { return fmt::format("[{}, {}]", value.width, value.height); }
  std::string operator()(Lattice value) const {
    return fmt::format("[{}, {}, {}]", value.size.width, value.size.height, value.layers);
  }
  std::string operator()(VolumePoint point) const { return pointToToml(point); }
  std::string operator()(const Parameters& values) const { return (*this)(amountsIn(values)); }
  /// A name is always a bare key.
  std::string operator()(const Amounts& amounts) const {
    std::string text;
    for (const auto& [name, amount] : amounts)
      text += fmt::format("{} {} = {}", text.empty() ? "{" : ",", name, std::visit(*this, amount));
    return text + " }";
  }
};

std::int64_t checkedVersion(const TomlTable& file) {
  const std::int64_t version = file.count("version").value_or(1);
  if (version > sceneFormatVersion) {
    throw badInput("{}: this scene has format {}, and this program reads up to {}; use a newer Lyapunov",
                   file.where("version"), version, sceneFormatVersion);
  }
  if (version < 1)
    throw badInput("{}: there is no format {}; the first is 1", file.where("version"), version);
  return version;
}

Value amountAt(const TomlTable& table, std::string_view key) {
  if (!table.holdsList(key)) return table.number(key).value();
  const auto [from, to] = table.pair(key).value();
  return Range{from, to};
}

/// A key that follows `[param]` by mistake would pass for a parameter.
Amounts amountsOf(const TomlTable& file, const Setting& setting) {
  const TomlTable table = file.table(setting.key).value();
  const formula::Syntax syntax = formula::parse(file.text("formula").value_or("x"));
  Amounts amounts;
  for (const std::string& name : table.keys()) {
    if (std::ranges::count(syntax.parameters, name) + std::ranges::count(syntax.variables, name) == 0 &&
        !file.has("start"))
      table.refuseTopKey(name);
    amounts.merge(table.holdsText(name)
                      ? amountsIn(parseValue(setting, name + "=" + table.text(name).value()))
                      : Amounts{{name, amountIn(amountAt(table, name))}});
  }
  return amounts;
}

Value valueIn(const TomlTable& file, const Setting& setting) {
  using Type = Setting::Type;
  const std::string_view key = setting.key;
  const Type type = setting.access.type;
  const bool isAmount = type == Type::NumberOrRange || type == Type::AnyAmount;
  const bool takesText =
      isAmount || type == Type::Range || type == Type::Size || !setting.details.words.empty();
  if (type == Type::Text || type == Type::Word || (takesText && file.holdsText(key))) {
    return parseValue(setting, file.text(key).value());
  }
  if (isAmount) return amountAt(file, key);
  if (type == Type::Flag) return file.flag(key).value();
  if (type == Type::Count) return file.count(key).value();
  if (type == Type::Number) return file.number(key).value();
  if (type == Type::Numbers) return amountsOf(file, setting);
  if (type == Type::Point || (type == Type::Size && file.holdsList(key) && file.numbers(key)->size() == 3))
    return parseValue(
        setting, fmt::format("{}", fmt::join(file.numbers(key).value(), type == Type::Size ? "x" : ",")));
  const auto [first, second] = file.pair(key).value();
  return type == Type::Size ? parseValue(setting, fmt::format("{}x{}", first, second)) : Range{first, second};
}

std::string rangeOrderIn(const TomlTable& file) {
  std::string order;
  for (const std::string& key : file.keys()) {
    if (key != "param" && key != "start") {
      order += key + " ";
      continue;
    }
    for (const std::string& name : file.table(key)->keys()) order += fmt::format("{}:{} ", key, name);
  }
  return order;
}

/// How a file spells a value that was typed as for an option. Empty if it makes no sense that way either.
std::string respelt(std::string_view key, std::string_view typed) try {
  const auto setting = std::ranges::find(sceneSettings(), key, &Setting::key);
  if (setting == sceneSettings().end()) return "";
  if (setting->access.type == Setting::Type::Flag) return "true or false";
  const Value value = parseValue(*setting, typed);
  if (setting->access.type != Setting::Type::Palette) edited({}, {{setting->key, value}});
  return std::visit(ValueToml{}, value);
} catch (const Error&) {
  return "";
}

Palette paletteOfScene(const TomlTable& file, const PaletteOpener& open) {
  if (!file.holdsText("palette")) return paletteIn(file).value();
  try {
    return open(file.text("palette").value());
  } catch (const Error& error) {
    throw error.at(file.placeOf("palette"), true);
  }
}

}  // namespace

std::string sceneToToml(const Scene& scene) {
  std::string text = "# A Lyapunov fractal. Draw it with: lyapunov render THIS_FILE -o picture.png\n";
  text += fmt::format("version = {}\n", sceneFormatVersion);
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion == Setting::Motion::Unstored || setting.access.type == Setting::Type::Palette)
      continue;
    const std::string value = std::visit(ValueToml{}, setting.in(scene));
    if (!value.empty()) text += fmt::format("{} = {}\n", setting.key, value);
  }
  return text + "\n" + surveyToToml(scene) + paletteToToml(scene.palette);
}

OpenedScene readSceneToml(std::string_view text, std::string_view name, const PaletteOpener& openPalette) {
  if (text.size() > maxSceneBytes) {
    throw badInput("{}: its scene is larger than the limit of {} KiB", name, maxSceneBytes / 1024);
  }
  std::vector<std::string_view> known{"version"};
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion != Setting::Motion::Unstored) known.push_back(setting.key);
  }
  known.emplace_back("survey");
  const TomlTable file = TomlTable::parse(text, name, {known, respelt});
  if (file.keys().empty()) throw badInput("{}: it holds no scene; it has no keys", name);
  const std::int64_t version = checkedVersion(file);
  if (file.has("map")) {
    throw badInput("{}: a scene holds its map as `formula`", file.where("map"))
        .advise("save a scene with {} to get one", {{"map", "NAME"}});
  }
  file.allowOnly(known);
  try {
    Edits edits;
    for (const Setting& setting : sceneSettings()) {
      if (!file.has(setting.key)) continue;
      edits[setting.key] = setting.access.type == Setting::Type::Palette ? paletteOfScene(file, openPalette)
                                                                         : valueIn(file, setting);
    }
    edits[rangeOrderKey] = rangeOrderIn(file);
    // From version 2 on, a number that is left out follows the view, as it does on the command line.
    if (version >= 2 && !file.has("survey")) {
      edits.try_emplace("iterations", "auto");
      if (!file.has("palette") || file.holdsText("palette")) edits["range"] = "auto";
    }
    return {.scene = withSurveyIn(file, edited({}, edits)),
            .lacksItsPalette = !file.has("palette"),
            .onlyPalette = file.has("palette") && file.keys().size() == (file.has("version") ? 2U : 1U),
            .version = version,
            .located = [file](const Error& error) { return file.located(error); }};
  } catch (const Error& error) {
    throw file.located(error);
  }
}

Scene sceneFromToml(std::string_view text, std::string_view name) {
  return readSceneToml(text, name, namedPalette).validScene();
}

}  // namespace lyapunov
