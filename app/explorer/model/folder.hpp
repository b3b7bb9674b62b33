#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lyapunov::explorer {

struct FolderEntry {
  std::string name;
  bool isFolder = false;

  bool operator==(const FolderEntry&) const = default;
};

/// The folders, then the files that end in one of `extensions`, by name. Case and hidden names are ignored.
/// The empty path holds the drives.
std::vector<FolderEntry> listFolder(const std::filesystem::path& folder,
                                    std::span<const std::string_view> extensions);

/// Throws bad input unless the name ends in one of `extensions`, in either case.
void checkEnding(const std::filesystem::path& path, std::span<const std::string_view> extensions);

/// The extension of a typed name, in lower case. It is empty if the full stop is only part of the name, as
/// in `take 1.5`.
std::string typedEnding(const std::filesystem::path& name);

/// What a name typed in a file dialog means: it may be absolute, start with `~`, or be in quotes, as
/// Windows copies a path.
std::filesystem::path typedPath(const std::filesystem::path& folder, std::string typed);

}  // namespace lyapunov::explorer
