#include "engine/io/open.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "engine/formats/fractint/par_import.hpp"
#include "engine/formats/scene_toml.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t maxParBytes = std::size_t{16} << 20;

std::vector<ParEntry> lyapunovEntries(const std::filesystem::path& path) {
  std::vector<ParEntry> entries = parseParFile(readTextFile(path, maxParBytes));
  std::erase_if(entries, [](const ParEntry& entry) {
    const ParSetting* type = entry.find("type");
    return type == nullptr || lowerCase(type->value) != "lyapunov";
  });
  if (entries.empty()) throw badInput("{}: it has no entry with type=lyapunov", path.string());
  return entries;
}

/// As many as a message has room for. Those that contain `sought` come first.
std::string someNames(const std::vector<ParEntry>& entries, std::string_view sought) {
  constexpr std::size_t room = 500;
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const ParEntry& entry : entries) names.push_back(entry.name);
  std::stable_partition(names.begin(), names.end(), [part = lowerCase(sought)](std::string_view name) {
    return lowerCase(name).find(part) != std::string::npos;
  });
  std::string text;
  std::size_t shown = 0;
  for (; shown < names.size() && text.size() < room; ++shown)
    text += fmt::format("{}{:.80}", shown > 0 ? ", " : "", names[shown]);
  if (shown == names.size()) return text;
  return fmt::format("{} and {} more, or give part of a name to list those that have it", text,
                     names.size() - shown);
}

OpenedScene openParEntry(const std::filesystem::path& path, const OpenOptions& options) {
  const std::vector<ParEntry> entries = lyapunovEntries(path);
  // Names ignore case, unless that is all that tells two entries apart.
  const bool exact = options.entry && std::ranges::count(entries, *options.entry, &ParEntry::name) > 0;
  const auto isWanted = [&](const ParEntry& entry) {
    if (!options.entry) return entries.size() == 1;
    return exact ? entry.name == *options.entry : lowerCase(entry.name) == lowerCase(*options.entry);
  };
  if (const auto found = std::ranges::find_if(entries, isWanted); found != entries.end()) {
    OpenedScene opened = importParEntry(*found, path, options.parScreen.value_or(parSize));
    if (std::ranges::count_if(entries, isWanted) > 1) {
      opened.notes.push_back(
          fmt::format("{} has several entries named {}; this is the first", path.string(), found->name));
    }
    return opened;
  }
  const std::string names = someNames(entries, options.entry.value_or(""));
  if (!options.entry) {
    throw badSetting("entry", "{} has {} entries; choose one of {}", path.string(), entries.size(), names);
  }
  throw badSetting("entry", "{} has no Lyapunov entry '{}'; choose one of {}", path.string(), *options.entry,
                   names);
}

Palette paletteOfPar(const std::filesystem::path& path) {
  const std::vector<ParEntry> entries = lyapunovEntries(path);
  if (entries.size() > 1) {
    throw badSetting("palette", "{} has several entries", path.string())
        .advise("render one first, with {} and {}", {{"entry", "NAME"}, {"output", "colours.toml"}});
  }
  const OpenedScene opened = importParEntry(entries.front(), path, parSize);
  if (opened.lacksItsPalette) {
    throw badSetting("palette", "the .map file that {} names is not found; put it in the same folder",
                     path.string());
  }
  return opened.scene.palette;
}

}  // namespace

OpenedScene openScene(const std::filesystem::path& path, const OpenOptions& options) {
  const std::string extension = extensionOf(path);
  if (extension == ".par") return openParEntry(path, options);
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
