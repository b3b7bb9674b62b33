#include "engine/colour/named_palettes.hpp"

#include <string>

#include "engine/base/embedded.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/palette_toml.hpp"

namespace lyapunov {
namespace embedded {
std::span<const EmbeddedFile> palettes();
}

namespace {

constexpr std::string_view defaultPaletteFile = "classic.toml";

}  // namespace

std::span<const NamedPalette> namedPalettes() {
  static const std::vector<NamedPalette> palettes = [] {
    std::vector<NamedPalette> all;
    for (const EmbeddedFile& file : embedded::palettes()) {
      all.insert(file.name == defaultPaletteFile ? all.begin() : all.end(),
                 {file.name.substr(0, file.name.rfind('.')), tomlHeading(file.bytes),
                  paletteFromToml(file.bytes, file.name)});
    }
    return all;
  }();
  return palettes;
}

const Palette& defaultPalette() {
  // Every process needs this one, and few need the others.
  static const Palette palette =
      paletteFromToml(embeddedBytes(embedded::palettes(), defaultPaletteFile), defaultPaletteFile);
  return palette;
}

const Palette* findNamedPalette(std::string_view name) {
  std::string wanted = lowerCase(trimmed(name));
  if (wanted == "gray") wanted = "grey";
  for (const NamedPalette& named : namedPalettes()) {
    if (named.name == wanted) return &named.palette;
  }
  return nullptr;
}

const Palette& namedPalette(std::string_view name) {
  if (const Palette* palette = findNamedPalette(name)) return *palette;
  const auto names = namesOf(namedPalettes(), &NamedPalette::name);
  return namedPalettes()[blaming("palette", [&] { return indexOfName(name, names, "a palette or a file"); })]
      .palette;
}

}  // namespace lyapunov
