#include "app/cli/json.hpp"

#include <fmt/format.h>

#include "engine/formats/scene_toml.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {

Json sceneJson(const Scene& scene) {
  return Json::parse(TomlTable::parse(sceneToToml(scene), "scene").json());
}

void printJson(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace lyapunov
