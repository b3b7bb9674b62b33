#include "engine/io/presets.hpp"

#include "engine/base/embedded.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/scene/following.hpp"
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
                   following(sceneFromToml(file.bytes, file.name))});
  }
  return all;
}

Scene presetScene(std::string_view name) {
  const auto files = embedded::presets();
  const EmbeddedFile& file =
      files[blaming("preset", [&] { return indexOfName(name, namesOf(files, presetName), "a preset"); })];
  return following(sceneFromToml(file.bytes, file.name));
}

}  // namespace lyapunov
