#include "engine/input/open.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/fractint_colours.hpp"
#include "engine/input/palette_toml.hpp"
#include "engine/input/par_import.hpp"
#include "engine/input/scene_toml.hpp"
#include "engine/output/read_back.hpp"

namespace lyapunov {
namespace {

std::string extensionOf(const std::filesystem::path& path) { return lowerCase(path.extension().string()); }

std::vector<ParEntry> lyapunovEntries(const std::filesystem::path& path) {
  std::vector<ParEntry> entries = parseParFile(readTextFile(path, maxParBytes));
  std::erase_if(entries, [](const ParEntry& entry) {
    const ParSetting* type = entry.find("type");
    return type == nullptr || lowerCase(type->value) != "lyapunov";
  });
  if (entries.empty()) throw badInput("{}: it has no entry with type=lyapunov", path.string());
  return entries;
}

OpenedScene openParEntry(const std::filesystem::path& path, const OpenOptions& options) {
  const std::vector<ParEntry> entries = lyapunovEntries(path);
  std::string names;
  for (const ParEntry& entry : entries) {
    if (options.entry ? lowerCase(entry.name) == lowerCase(*options.entry) : entries.size() == 1) {
      return importParEntry(entry, path, options.parScreen.value_or(parSize));
    }
    names += (names.empty() ? "" : ", ") + entry.name;
  }
  if (!options.entry) {
    throw badInput("--entry: {} has {} entries; choose one of {}", path.string(), entries.size(), names);
  }
  throw badInput("--entry: {} has no Lyapunov entry '{}'; choose one of {}", path.string(), *options.entry,
                 names);
}

}  // namespace

OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".par") return openParEntry(path, options);
  if (options.entry)
    throw badInput("--entry: {} is not a Fractint .par file, so it has no entries", path.string());
  if (extension == ".map")
    throw badInput("{}: this is a palette, not a scene; give it to --palette", path.string());
  for (const std::string_view sceneless : {".npy", ".svg", ".jpg", ".jpeg", ".gif", ".webp"}) {
    if (extension == sceneless) {
      throw badInput("{}: no scene is read from a {} file; use .toml, .png, .tif or .par", path.string(),
                     extension);
    }
  }
  return {sceneFromToml(carriesScene(path) ? readSceneText(path) : readTextFile(path, maxSceneBytes),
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
  return openScene(path).scene.palette;
}

}  // namespace lyapunov
