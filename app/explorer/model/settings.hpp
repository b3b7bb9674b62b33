#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/notices.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/animation/timing.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

inline constexpr int mostRestingSamples = 4;
inline constexpr Range filmSeconds{0.1, 3600};
inline constexpr Range filmRates{10, 60};

/// A film through the bookmarks that are keyframes, in their order.
struct Storyboard {
  double seconds = 8;  ///< For the legs that have no duration.
  double fps = 30;
  Easing easing = Easing::Ends;
  bool loop = false;

  bool operator==(const Storyboard&) const = default;
};

struct Preferences {
  bool panel = true;
  bool axes = true;
  int samples = 2;  ///< Along each side of a pixel, at rest.
  Storyboard film;

  bool operator==(const Preferences&) const = default;
};

/// A flat picture and a volume that the user has gone between.
struct Lift {
  Scene flat;
  Scene volume;

  bool operator==(const Lift&) const = default;
};

/// `$XDG_STATE_HOME/lyapunov`, or `~/.local/state/lyapunov`.
std::filesystem::path defaultSettingsFolder();

/// Calls `read` if the file exists. If that throws, the file is renamed out of the way and the user is told.
void readOrSetAside(const std::filesystem::path& path, Notices& notices, const std::function<void()>& read);

/// Makes the folder if need be, and replaces the file all at once.
void writeSetting(const std::filesystem::path& path, std::string_view text);

/// The last view, the last lift and the preferences, kept on disk so that they outlive even a crash.
class Settings {
 public:
  Settings(std::filesystem::path folder, Mailbox& mailbox, Notices& notices);
  ~Settings();

  Preferences preferences;
  std::optional<Lift> lastLift;  ///< It changes only with the view.

  const std::optional<Scene>& lastView() const { return lastView_; }
  /// Whether that was stored in version 1, which cannot say that a number follows the view.
  bool lastViewPredatesSurveys() const { return predatesSurveys_; }
  /// Call after each frame. A change is written in the background, once the changes have paused.
  void update(const Scene& scene);
  bool busy() const { return worker_->busy(); }

 private:
  void write(const Scene& scene, const Preferences& chosen, const std::optional<Lift>& lift);

  std::filesystem::path folder_;
  Mailbox& mailbox_;
  Notices& notices_;
  std::optional<Scene> lastView_;
  bool predatesSurveys_ = false;
  Preferences lastPreferences_;
  Preferences written_;  ///< As `write` last had them.
  std::optional<Lift> writtenLift_;
  bool unwritten_ = false;
  bool warned_ = false;
  std::optional<Worker> worker_;
};

}  // namespace lyapunov::explorer
