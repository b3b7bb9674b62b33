#include "app/explorer/model/folder.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/desktop.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/user_folder.hpp"

namespace lyapunov::explorer {
namespace {

bool hasEnding(const std::filesystem::path& path, std::span<const std::string_view> extensions) {
  return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

}  // namespace

void checkEnding(const std::filesystem::path& path, std::span<const std::string_view> extensions) {
  if (hasEnding(path, extensions)) return;
  throw badInput("The name must end in {}", fmt::format("{}", fmt::join(extensions, " or ")));
}

std::string typedEnding(const std::filesystem::path& name) {
  constexpr std::size_t longestEnding = std::string_view(".jpeg").size();
  const std::string ending = extensionOf(name);
  const bool likeFormat =
      ending.size() > 1 && ending.size() <= longestEnding && ending[1] >= 'a' &&
      ending.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) == std::string::npos;
  return likeFormat ? ending : "";
}

std::vector<FolderEntry> listFolder(const std::filesystem::path& folder,
                                    std::span<const std::string_view> extensions) {
  std::vector<FolderEntry> entries;
  if (folder.empty()) {
    for (const std::string& root : driveRoots()) entries.push_back({root, true});
    return entries;
  }
  std::error_code problem;
  for (std::filesystem::directory_iterator at(folder, problem), end; at != end; at.increment(problem)) {
    std::error_code unreadable;
    const FolderEntry entry{at->path().filename().string(), at->is_directory(unreadable)};
    if (isHidden(at->path())) continue;
    if (entry.isFolder || hasEnding(at->path(), extensions)) entries.push_back(entry);
  }
  if (problem) throw badInput("cannot list {}: {}", folder.string(), problem.message());
  std::sort(entries.begin(), entries.end(), [](const FolderEntry& first, const FolderEntry& second) {
    if (first.isFolder != second.isFolder) return first.isFolder;
    return lowerCase(first.name) < lowerCase(second.name);
  });
  return entries;
}

std::filesystem::path typedPath(const std::filesystem::path& folder, std::string typed) {
  if (typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"'))
    typed = typed.substr(1, typed.size() - 2);
  const bool fromHome = !typed.empty() && *std::filesystem::path(typed).begin() == "~";
  if (folder.empty() && !fromHome && !std::filesystem::path(typed).has_root_path())
    throw badInput("Choose a drive, or type a whole path");
  return normalPath(fromHome ? userFolder(UserFolder::Home).string() + typed.substr(1) : typed, folder);
}

}  // namespace lyapunov::explorer
