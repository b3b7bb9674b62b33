#include "engine/io/open.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_import.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/palette_library.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov {
namespace {

Palette paletteNamed(std::string_view source, const std::filesystem::path& folder, int depth);

/// `depth` counts the files that led to this one by naming their palettes.
OpenedScene readSceneFile(const std::filesystem::path& path, int depth) {
  constexpr int deepest = 4;
  const std::string text =
      carriesScene(path) ? readCarriedScene(path).text
                         : readTextFile(path, maxSceneBytes,
                                        "a scene is read from .toml, .png, .tif, .jpg, .svg, .npz or .par");
  return readSceneToml(text, path.string(), [&](std::string_view source) {
    if (depth == deepest)
      throw badInput("over {} files name each other's palettes; one must hold its own", deepest);
    return paletteNamed(source, path.parent_path(), depth + 1);
  });
}

bool isGradientFile(const std::filesystem::path& path) {
  return std::ranges::count(gradientExtensions, extensionOf(path)) > 0;
}

bool isBarePng(const std::filesystem::path& path) {
  if (extensionOf(path) != ".png") return false;
  InputFile file(path);
  return file.startsWith(pngFormat.signatures.front()) && !pngFormat.readScene(file);
}

Palette paletteOfSceneFile(const std::filesystem::path& path, int depth) {
  const OpenedScene opened = readSceneFile(path, depth);
  if (opened.lacksItsPalette) throw badSetting("palette", "{} has no palette in it", path.string());
  return ownPalette(opened.scene);
}

Palette paletteOfFile(const std::filesystem::path& path, int depth) {
  const std::string extension = extensionOf(path);
  const auto text = [&] { return readTextFile(path, maxGradientFileBytes); };
  if (extension == ".map") return paletteFromMap(readTextFile(path, maxMapBytes), path.string());
  if (extension == ".par") return paletteOfPar(path);
  if (extension == ".ggr") return paletteFromGgr(text(), path.string());
  if (extension == ".gpl") return paletteFromGpl(text(), path.string());
  if (extension == ".cpt") return paletteFromCpt(text(), path.string());
  if (isBarePng(path)) return paletteFromStrip(readPng(path));
  try {
    return paletteOfSceneFile(path, depth);
  } catch (const Error&) {
    // A scene's text may have any name.
    if (std::error_code absent; extension == ".toml" || !std::filesystem::exists(path, absent)) throw;
    if (extension == ".png") throw;
    throw badInput(
        "{}: no palette can be read from it; use a {} or .png file, or a scene or picture from this program",
        path.string(), fmt::join(gradientExtensions, ", "));
  }
}

Palette paletteCalled(std::string_view name, int depth) {
  if (const Palette* builtIn = findNamedPalette(name)) return *builtIn;
  const PaletteLibrary library;
  if (const auto path = library.find(name)) return paletteOfSceneFile(*path, depth);
  const std::vector<std::string> saved = library.names();
  std::vector<std::string_view> names = namesOf(namedPalettes(), &NamedPalette::name);
  names.insert(names.end(), saved.begin(), saved.end());
  throw badSetting("palette", "'{}' is not a palette or a file; {}", name, nameAdvice(name, names));
}

Palette paletteNamed(std::string_view source, const std::filesystem::path& folder, int depth) {
  if (source.starts_with('{'))
    return paletteFromToml(fmt::format("palette = {}", source), "the palette in braces");
  const std::size_t entryAt = lowerCase(source).find(".ugr#");
  if (entryAt != source.npos || extensionOf(source) == ".ugr") {
    const std::filesystem::path path =
        folder / source.substr(0, entryAt == source.npos ? entryAt : entryAt + 4);
    return paletteFromUgr(readTextFile(path, maxGradientFileBytes), path.string(),
                          entryAt == source.npos ? "" : source.substr(entryAt + 5));
  }
  if (constexpr std::string_view chaosSuffix = "#chaos"; source.ends_with(chaosSuffix)) {
    Palette palette = paletteNamed(source.substr(0, source.find(chaosSuffix)), folder, depth);
    takeColours(palette.order, palette.chaos);
    palette.minusInfinity =
        palette.order.reverse ? palette.order.colours.front() : palette.order.colours.back();
    return palette;
  }
  const std::filesystem::path path(source);
  if (!path.has_extension() && !path.has_parent_path()) return paletteCalled(source, depth);
  return paletteOfFile(folder / path, depth);
}

}  // namespace

OpenedScene readScene(const std::filesystem::path& path, const OpenOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".par") return openParEntry(path, options.entry, options.parScreen.value_or(parSize));
  if (options.entry)
    throw badSetting("entry", "{} is not a Fractint .par file, so it has no entries", path.string());
  if (isGradientFile(path))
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
  if (extensionOf(path) == ".ugr")
    return ugrEntryNames(readTextFile(path, maxGradientFileBytes), path.string());
  std::vector<std::string> names;
  if (extensionOf(path) != ".par") return names;
  for (const ParEntry& entry : lyapunovEntries(path)) names.push_back(entry.name);
  return names;
}

bool holdsOnlyPalette(const std::filesystem::path& path) {
  return isGradientFile(path) || isBarePng(path) ||
         (extensionOf(path) == ".toml" && readScene(path).onlyPalette);
}

Palette openPalette(std::string_view source) { return paletteNamed(source, {}, 0); }

}  // namespace lyapunov
