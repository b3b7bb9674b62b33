#include "engine/io/open.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_import.hpp"
#include "engine/formats/scene_toml.hpp"

namespace lyapunov {

OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".par") return openParEntry(path, options.entry, options.parScreen.value_or(parSize));
  if (options.entry)
    throw badSetting("entry", "{} is not a Fractint .par file, so it has no entries", path.string());
  if (extension == ".map")
    throw badInput("{}: this is a palette, not a scene", path.string())
        .advise("give it to {}", {{"palette"}});
  if (carriesScene(path)) return {sceneFromToml(readCarriedScene(path).text, path.string())};
  return {
      sceneFromToml(readTextFile(path, maxSceneBytes, "a scene is read from .toml, .png, .tif, .svg or .par"),
                    path.string())};
}

std::vector<std::string> entryNames(const std::filesystem::path& path) {
  std::vector<std::string> names;
  if (extensionOf(path) != ".par") return names;
  for (const ParEntry& entry : lyapunovEntries(path)) names.push_back(entry.name);
  return names;
}

Palette openPalette(std::string_view source) {
  if (source.starts_with('{'))
    return paletteFromToml(fmt::format("palette = {}", source), "the palette in braces");
  const std::filesystem::path path(source);
  if (!path.has_extension() && !path.has_parent_path()) return namedPalette(source);
  if (extensionOf(path) == ".map") return paletteFromMap(readTextFile(path, maxMapBytes), source);
  return extensionOf(path) == ".par" ? paletteOfPar(path) : openScene(path).scene.palette;
}

}  // namespace lyapunov
