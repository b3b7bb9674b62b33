#include "engine/io/palette_library.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/files/folders.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/platform/user_folder.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t longestPaletteName = 100;

/// Empty if it can be a saved palette's.
std::string whyNoPaletteName(std::string_view name) {
  // These characters would make a name pass for a file, an entry or a table.
  if (name.empty() || name.size() > longestPaletteName || name.find_first_of("/.#{") != name.npos)
    return fmt::format("a palette's name has 1 to {} bytes, and none of / . # {{", longestPaletteName);
  if (findNamedPalette(name) != nullptr) return fmt::format("'{}' is built in; choose another name", name);
  return {};
}

/// Those of the .toml files, in order.
std::vector<std::string> paletteStemsIn(const std::filesystem::path& folder) {
  std::vector<std::string> all;
  std::error_code noFolderYet;
  for (const auto& file : std::filesystem::directory_iterator(folder, noFolderYet)) {
    const std::string name = file.path().stem().string();
    if (file.path().extension() == ".toml" && !name.starts_with('.')) all.push_back(name);
  }
  std::ranges::sort(all, {}, [](const std::string& name) { return std::pair(lowerCase(name), name); });
  return all;
}

Error takenName(std::string_view name) {
  return badInput("there is a palette called '{}' already; choose another name", trimmed(name));
}

}  // namespace

PaletteLibrary::PaletteLibrary() : folder_(userFolder(UserFolder::Data) / "lyapunov" / "palettes") {}

std::vector<std::string> PaletteLibrary::names() const {
  std::vector<std::string> all = paletteStemsIn(folder_);
  std::erase_if(all, [](const std::string& name) { return !whyNoPaletteName(name).empty(); });
  return all;
}

std::vector<std::string> PaletteLibrary::leftOut() const {
  std::vector<std::string> sentences;
  for (const std::string& name : paletteStemsIn(folder_)) {
    if (const std::string cause = whyNoPaletteName(name); !cause.empty())
      sentences.push_back(fmt::format("{}.toml is left out: {}", (folder_ / name).string(), cause));
  }
  return sentences;
}

std::optional<std::filesystem::path> PaletteLibrary::find(std::string_view name) const {
  std::optional<std::filesystem::path> found;
  for (const std::string& each : names()) {
    if (each == name || (!found && lowerCase(each) == lowerCase(trimmed(name))))
      found = folder_ / (each + ".toml");
  }
  return found;
}

std::filesystem::path PaletteLibrary::existing(std::string_view name) const {
  if (auto path = find(name)) return *path;
  throw badInput("there is no saved palette called '{}'", name);
}

std::filesystem::path PaletteLibrary::pathFor(std::string_view name) const {
  name = trimmed(name);
  if (const std::string cause = whyNoPaletteName(name); !cause.empty()) throw badInput("{}", cause);
  if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
    throw badInput("a palette's name cannot hold a control character");
  const std::string file = fmt::format("{}.toml", name);
  if (const std::string cause = whyForbidden(file); !cause.empty())
    throw badInput("a palette's name is also its file's, and {}", cause);
  return folder_ / file;
}

void PaletteLibrary::save(std::string_view name, const Palette& palette, bool replace) const {
  const std::filesystem::path path = pathFor(name);
  if (const std::error_code error = makeFolders(folder_))
    throw failure("{}: {}", folder_.string(), error.message());
  const FolderLock lock(folder_);
  const auto taken = find(name);
  // A file system may take more names for the same than `find` does.
  if ((taken || std::filesystem::exists(path)) && !replace) throw takenName(name);
  PendingFile file(taken.value_or(path));
  file.write(paletteToToml(palette));
  file.publish();
}

void PaletteLibrary::rename(std::string_view name, std::string_view newName) const {
  const FolderLock lock(folder_);
  const std::filesystem::path from = existing(name);
  const std::filesystem::path to = pathFor(newName);
  if (find(newName).value_or(from) != from || isAnotherFile(to, from)) throw takenName(newName);
  std::filesystem::rename(from, to);
  syncFolder(folder_);
}

void PaletteLibrary::remove(std::string_view name) const {
  const FolderLock lock(folder_);
  std::filesystem::remove(existing(name));
  syncFolder(folder_);
}

}  // namespace lyapunov
