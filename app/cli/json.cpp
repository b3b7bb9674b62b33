#include "app/cli/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/printable.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "engine/toml/toml_table.hpp"

namespace lyapunov {

Json sceneJson(const Scene& scene) {
  return Json::parse(TomlTable::parse(sceneToToml(scene), "scene").json());
}

std::string markupText(const std::string& name) {
  const std::string utf8 = Json::parse(jsonText(name));
  const std::string escaped = xmlEscaped(printable(utf8));
  return fmt::format("{}", fmt::join(split(escaped, '"'), "&quot;"));
}

std::string jsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void printJson(const Json& json) { fmt::print("{}", jsonText(json)); }

}  // namespace lyapunov
