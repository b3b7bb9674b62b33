#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/program/program.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/io/palette_library.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

/// Blank for a system that has no use for it.
std::string patternShown(const Scene& scene) {
  return usesPattern(scene) ? patternText({scene.pattern, scene.forcing}) : "";
}

void printPresetsJson() {
  Json json;
  for (const Preset& preset : presets()) {
    json["presets"].push_back(
        {{"name", preset.name}, {"description", preset.description}, {"scene", sceneJson(preset.scene)}});
  }
  for (const NamedPalette& palette : namedPalettes()) {
    json["palettes"].push_back({{"name", palette.name}, {"description", palette.description}});
  }
  json["saved_palettes"] = PaletteLibrary().names();
  for (const NamedMap& map : namedMaps()) {
    Scene scene;
    setMap(scene, map.name);
    json["maps"].push_back({{"name", map.name},
                            {"formula", map.formula},
                            {"param", map.parameters},
                            {"scene", sceneJson(scene)}});
  }
  printJson(json);
}

void printPresetsTable() {
  const std::vector<Preset> all = presets();
  std::size_t nameWidth = 0;
  std::size_t patternWidth = 0;
  for (const Preset& preset : all) {
    nameWidth = std::max(nameWidth, preset.name.size());
    patternWidth = std::max(patternWidth, patternShown(preset.scene).size());
  }
  for (const NamedMap& map : namedMaps()) nameWidth = std::max(nameWidth, map.name.size());
  fmt::print("Presets, for --preset:\n");
  for (const Preset& preset : all) {
    fmt::print("  {:{}}  {:{}}  {}\n", preset.name, nameWidth, patternShown(preset.scene), patternWidth,
               preset.description);
  }
  fmt::print("\nMaps, for --map:\n");
  for (const NamedMap& map : namedMaps()) {
    fmt::print("  {:{}}  {}", map.name, nameWidth, formulaShown(map.formula));
    for (const auto& [name, value] : map.parameters) fmt::print(", {}={}", name, value);
    if (!map.settings.empty()) fmt::print("\n  {:{}} ", "", nameWidth);
    for (const auto& [key, text] : map.settings) fmt::print(" --{} {}", key, text);
    fmt::print("\n");
  }
  fmt::print("\nPalettes, for --palette:\n");
  for (const NamedPalette& palette : namedPalettes()) {
    fmt::print("  {:{}}  {}\n", palette.name, nameWidth, palette.description);
  }
  for (const std::string& name : PaletteLibrary().names())
    fmt::print("  {:{}}  Saved by you\n", name, nameWidth);
}

}  // namespace

Command presetsCommand() {
  return {"presets",
          "List the built-in scenes, maps and palettes",
          {{"--json", "", "Print one JSON object"}},
          [](const Invocation& invocation) {
            invocation.arguments.has("--json") ? printPresetsJson() : printPresetsTable();
            for (const std::string& sentence : PaletteLibrary().leftOut()) tell("warning: " + sentence);
            return 0;
          }};
}

}  // namespace lyapunov
