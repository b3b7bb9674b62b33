#include "engine/io/open.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_import.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov {
namespace {

Palette paletteNamed(std::string_view source, const std::filesystem::path& folder, int depth);

/// `depth` counts the files that led to this one by naming their palettes.
OpenedScene readSceneFile(const std::filesystem::path& path, int depth) {
  constexpr int deepest = 4;
  const std::string text =
      carriesScene(path)
          ? readCarriedScene(path).text
          : readTextFile(path, maxSceneBytes, "a scene is read from .toml, .png, .tif, .svg or .par");
  return readSceneToml(text, path.string(), [&](std::string_view source) {
    if (depth == deepest)
      throw badInput("over {} files name each other's palettes; one must hold its own", deepest);
    return paletteNamed(source, path.parent_path(), depth + 1);
  });
}

Palette paletteNamed(std::string_view source, const std::filesystem::path& folder, int depth) {
  if (source.starts_with('{'))
    return paletteFromToml(fmt::format("palette = {}", source), "the palette in braces");
  std::filesystem::path path(source);
  if (!path.has_extension() && !path.has_parent_path()) return namedPalette(source);
  path = folder / path;
  if (extensionOf(path) == ".map") return paletteFromMap(readTextFile(path, maxMapBytes), path.string());
  if (extensionOf(path) == ".par") return paletteOfPar(path);
  const OpenedScene opened = readSceneFile(path, depth);
  if (opened.lacksItsPalette) throw badSetting("palette", "{} has no palette in it", path.string());
  return ownPalette(opened.scene);
}

}  // namespace

OpenedScene readScene(const std::filesystem::path& path, const OpenOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".par") return openParEntry(path, options.entry, options.parScreen.value_or(parSize));
  if (options.entry)
    throw badSetting("entry", "{} is not a Fractint .par file, so it has no entries", path.string());
  if (extension == ".map")
    throw badInput("{}: this is a palette, not a scene", path.string())
        .advise("give it to {}", {{"palette"}});
  return readSceneFile(path, 0);
}

OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options) {
  OpenedScene opened = readScene(path, options);
  opened.validScene();
  return opened;
}

std::vector<std::string> entryNames(const std::filesystem::path& path) {
  std::vector<std::string> names;
  if (extensionOf(path) != ".par") return names;
  for (const ParEntry& entry : lyapunovEntries(path)) names.push_back(entry.name);
  return names;
}

Palette openPalette(std::string_view source) { return paletteNamed(source, {}, 0); }

}  // namespace lyapunov
