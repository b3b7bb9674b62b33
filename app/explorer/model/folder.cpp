#include "app/explorer/model/folder.hpp"

#include <strings.h>

#include <algorithm>
#include <cstdlib>

#include "engine/base/error.hpp"

namespace lyapunov::explorer {

std::vector<FolderEntry> listFolder(const std::filesystem::path& folder,
                                    std::span<const std::string_view> extensions) {
  std::vector<FolderEntry> entries;
  std::error_code problem;
  for (std::filesystem::directory_iterator at(folder, problem), end; at != end; at.increment(problem)) {
    std::error_code unreadable;
    const FolderEntry entry{at->path().filename().string(), at->is_directory(unreadable)};
    const auto matches = [&](std::string_view extension) {
      return strcasecmp(at->path().extension().c_str(), std::string(extension).c_str()) == 0;
    };
    if (entry.name.starts_with('.')) continue;
    if (entry.isFolder || std::any_of(extensions.begin(), extensions.end(), matches))
      entries.push_back(entry);
  }
  if (problem) throw badInput("cannot list {}: {}", folder.string(), problem.message());
  std::sort(entries.begin(), entries.end(), [](const FolderEntry& first, const FolderEntry& second) {
    if (first.isFolder != second.isFolder) return first.isFolder;
    return strcasecmp(first.name.c_str(), second.name.c_str()) < 0;
  });
  return entries;
}

std::filesystem::path typedPath(const std::filesystem::path& folder, const std::string& typed) {
  const char* home = std::getenv("HOME");
  const bool fromHome = home != nullptr && (typed == "~" || typed.starts_with("~/"));
  return (folder / (fromHome ? home + typed.substr(1) : typed)).lexically_normal();
}

}  // namespace lyapunov::explorer
