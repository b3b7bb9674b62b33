#include "app/program/choices.hpp"

#include "backends/backends.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/io/palette_library.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

Choices paletteChoices() {
  Choices choices;
  for (const NamedPalette& palette : namedPalettes())
    choices.push_back({std::string(palette.name), std::string(palette.description)});
  for (const std::string& name : PaletteLibrary().names()) choices.push_back({name, "Saved by you"});
  return choices;
}

Choices patternChoices() {
  Choices choices;
  for (const Forcing forcing : {Forcing::Fibonacci, Forcing::ThueMorse, Forcing::Random})
    choices.push_back({patternText({"AB", forcing})});
  return choices;
}

Choices mapChoices() {
  Choices choices;
  for (const NamedMap& map : namedMaps())
    choices.push_back({std::string(map.name), std::string(formulaShown(map.formula))});
  return choices;
}

}  // namespace

ChoiceSource choiceOf(std::span<const std::string_view> words) {
  return [words] {
    Choices choices;
    for (const std::string_view word : words) choices.push_back({std::string(word)});
    return choices;
  };
}

ChoiceSource choicesFor(const Setting& setting) {
  if (setting.access.type == Setting::Type::Palette) return paletteChoices;
  if (setting.key == "map") return mapChoices;
  if (setting.key == "pattern") return patternChoices;
  return choiceOf(setting.details.words);
}

Choices presetChoices() {
  Choices choices;
  for (const Preset& preset : presets()) choices.push_back({preset.name, preset.description});
  return choices;
}

Choices backendChoices() {
  Choices choices{{"auto"}};
  for (const std::string& backend : builtBackends()) choices.push_back({backend});
  return choices;
}

}  // namespace lyapunov
