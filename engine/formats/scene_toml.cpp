#include "engine/formats/scene_toml.hpp"

#include "engine/colour/palette_toml.hpp"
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
  /// A parameter's name is always a bare key.
  std::string operator()(const Parameters& values) const {
    std::string text;
    for (const auto& [name, value] : values)
      text += fmt::format("{} {} = {}", text.empty() ? "{" : ",", name, tomlNumber(value));
    return text + " }";
  }
};

void checkVersion(const TomlTable& file) {
  const std::int64_t version = file.count("version").value_or(1);
  if (version > sceneFormatVersion) {
    throw badInput("{}: this scene has format {}, and this program reads up to {}; use a newer Lyapunov",
                   file.where("version"), version, sceneFormatVersion);
  }
  if (version < 1)
    throw badInput("{}: there is no format {}; the first is 1", file.where("version"), version);
}

Value valueIn(const TomlTable& file, const Setting& setting) {
  using Kind = Setting::Type;
  const std::string_view key = setting.key;
  const Kind type = setting.access.type;
  if (type == Kind::Text || type == Kind::Word || (file.holdsText(key) && !setting.details.words.empty())) {
    return parseValue(setting, file.text(key).value());
  }
  if (type == Kind::Flag) return file.flag(key).value();
  if (type == Kind::Count) return file.count(key).value();
  if (type == Kind::Number) return file.number(key).value();
  if (type == Kind::Palette) return paletteIn(file).value();
  if (type == Kind::Numbers) {
    const TomlTable table = file.table(key).value();
    Parameters values;
    for (const std::string& name : table.keys()) values[name] = table.number(name).value();
    return values;
  }
  const auto [first, second] = file.pair(key).value();
  return type == Kind::Size ? parseValue(setting, fmt::format("{}x{}", first, second)) : Range{first, second};
}

Scene sceneIn(const TomlTable& file) {
  std::vector<std::string_view> known{"version"};
  Edits edits;
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion == Setting::Motion::Unstored) continue;
    known.push_back(setting.key);
    if (file.has(setting.key)) edits[setting.key] = valueIn(file, setting);
  }
  file.allowOnly(known);
  Scene scene = edited({}, edits);
  validate(scene);
  return scene;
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
  return text + "\n" + paletteToToml(scene.palette);
}

Scene sceneFromToml(std::string_view text, std::string_view name) {
  if (text.size() > maxSceneBytes) {
    throw badInput("{}: its scene is larger than the limit of {} KiB", name, maxSceneBytes / 1024);
  }
  const TomlTable file = TomlTable::parse(text, name);
  if (file.keys().empty()) throw badInput("{}: it holds no scene; it has no keys", name);
  checkVersion(file);
  if (file.has("map")) {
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
