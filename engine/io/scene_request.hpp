#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "engine/formats/opened_scene.hpp"

namespace lyapunov {

/// A scene as a user asks for one, on the command line or through the library.
struct SceneRequest {
  std::optional<std::filesystem::path> file;
  /// Each of requestKeys with its value as typed, in the order given. A flag's is `true` or `false`.
  std::vector<Mention> given;

  /// The last that was given.
  std::optional<std::string> text(std::string_view key) const;
  bool has(std::string_view key) const { return text(key).has_value(); }
};

/// Those of the settings, and then `preset`, `entry` and `palette_entry`.
std::span<const std::string_view> requestKeys();

bool parseFlag(std::string_view key, std::string_view text);
int parseThreads(std::string_view text);

/// Hears what an import could not reproduce, or a new size could not keep.
using Warn = std::function<void(const std::string& note)>;

/// The file's scene, or with none the preset's or `fallback`, edited by the settings.
OpenedScene editedScene(const SceneRequest& request, const Scene& fallback, const Warn& warn,
                        const std::function<Wording>& wording = plainWords);
/// The same, validated.
Scene requestedScene(const SceneRequest& request, const Scene& fallback, const Warn& warn,
                     const std::function<Wording>& wording = plainWords);

/// A line for each setting that was given and that the scene never uses.
std::vector<std::string> idleSettings(const SceneRequest& request, const Scene& scene,
                                      const std::function<Wording>& wording);

}  // namespace lyapunov
