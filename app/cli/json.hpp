#pragma once

#include <nlohmann/json.hpp>

#include "engine/scene/scene.hpp"

namespace lyapunov {

using Json = nlohmann::ordered_json;

/// With the keys of a scene file.
Json sceneJson(const Scene& scene);

/// A name as the text of an element or a quoted attribute, in XML or HTML, whatever its bytes.
std::string markupText(const std::string& name);

/// Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string jsonText(const Json& json);
/// The same, to stdout.
void printJson(const Json& json);

}  // namespace lyapunov
