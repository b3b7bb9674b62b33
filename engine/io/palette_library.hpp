#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/values/palette.hpp"

namespace lyapunov {

/// The user's own palettes. Each is a file, `NAME.toml`, and names ignore case. Changes throw if they fail.
class PaletteLibrary {
 public:
  PaletteLibrary();
  explicit PaletteLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// In order, as the folder has them now.
  std::vector<std::string> names() const;
  /// A sentence for each file that is left out of them, with the reason.
  std::vector<std::string> leftOut() const;
  std::optional<std::filesystem::path> find(std::string_view name) const;

  /// Refuses a name that is taken, unless it is to `replace` that palette.
  void save(std::string_view name, const Palette& palette, bool replace = false) const;
  void rename(std::string_view name, std::string_view newName) const;
  void remove(std::string_view name) const;

 private:
  std::filesystem::path existing(std::string_view name) const;
  std::filesystem::path pathFor(std::string_view name) const;

  std::filesystem::path folder_;
};

}  // namespace lyapunov
