#include "engine/io/presets.hpp"

#include "engine/base/embedded.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {
namespace embedded {
std::span<const EmbeddedFile> presets();
}

namespace {

std::string_view presetName(const EmbeddedFile& file) { return file.name.substr(0, file.name.rfind('.')); }

}  // namespace

std::vector<Preset> presets() {
  std::vector<Preset> all;
  for (const EmbeddedFile& file : embedded::presets()) {
    all.push_back({std::string(presetName(file)), std::string(tomlHeading(file.bytes)),
                   sceneFromToml(file.bytes, file.name)});
  }
  return all;
}

Scene presetScene(std::string_view name) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded::presets()) {
    if (presetName(file) == lowerCase(name)) return sceneFromToml(file.bytes, file.name);
    names.push_back(presetName(file));
  }
  throw badSetting("preset", "'{}' is not a preset; the nearest is {}, and `lyapunov presets` lists them all",
                   name, nearestName(name, names));
}

}  // namespace lyapunov
