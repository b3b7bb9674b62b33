#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/explorer/model/background_job.hpp"
#include "app/explorer/model/bookmarks.hpp"
#include "app/explorer/model/comparison.hpp"
#include "app/explorer/model/devices.hpp"
#include "app/explorer/model/discoverer.hpp"
#include "app/explorer/model/history.hpp"
#include "app/explorer/model/inspector.hpp"
#include "app/explorer/model/opener.hpp"
#include "app/explorer/model/renderer.hpp"
#include "app/explorer/model/scenes.hpp"
#include "app/explorer/model/scoreboard.hpp"
#include "app/explorer/model/settings.hpp"
#include "app/explorer/model/surveyor.hpp"
#include "app/explorer/model/thumbnails.hpp"
#include "app/explorer/model/volume_renderer.hpp"
#include "app/explorer/model/wording.hpp"

namespace lyapunov::explorer {

/// While this gesture lasts, only what it uncovers is computed.
inline constexpr std::string_view panGesture = "pan";
/// Marks a move to the home view, which brings a locked exposure with it.
inline constexpr std::string_view homeGesture = "home";

struct Setup {
  std::optional<Scene> scene;  ///< With none, the last view or else the default.
  /// Changes the last view, or throws bad input. If it throws for the default scene too, so does Explorer.
  std::function<Scene(const Scene&)> adjust = std::identity();
  std::string backend = "auto";
  int threads = 0;
  bool cycleExit = true;
  std::filesystem::path settingsFolder;
  /// Called from any thread when `receive` has something to do, or there is something new to draw.
  std::function<void()> wake = [] {};
  Crews::Choose choose;  ///< chooseCrew, if empty.
};

/// The explorer without its window. One thread calls it, and no call waits for a render.
class Explorer {
  // The parts below refer to these, so they come first.
  Mailbox mailbox_;
  Crews crews_;

 public:
  explicit Explorer(const Setup& setup);

  Notices notices;
  Settings settings;
  Bookmarks bookmarks;
  DeviceList devices;
  Thumbnails thumbnails;
  Inspector inspector;
  Comparison comparison;
  Scoreboard scoreboard;
  Opener opener;
  Discoverer discoverer;
  BackgroundJob exporting;

  /// As it is saved and exported, with its own width and samples. It is always valid. It has the window's
  /// shape and view once either has changed, and until then those that it was opened with.
  const Scene& scene() const { return scene_; }
  /// The window's view and size, with the samples that the picture reaches at rest.
  const Scene& shown() const { return shown_; }
  Frame frame() const { return frameOf(shown_); }
  /// Shows more or less of the picture, at the same scale.
  void resize(Size window);
  /// The same, but the scale changes so that the picture fills the window as it filled the last.
  void refit(Size window);

  /// Goes to a scene, or throws bad input and stays. Changes that share a gesture's name are undone as one.
  void go(Scene scene, std::string_view gesture = {});
  /// The same, for a view that is to fill the window.
  void move(const View& view, std::string_view gesture = {});
  /// Goes to a preset, a bookmark or a file's scene, and makes its view the home view. One with a flat start,
  /// which `go` would refuse, is shown with a notice.
  void visit(const Scene& scene);
  /// Ends a gesture.
  void release();
  const History& history() const { return history_; }
  void undo();
  void redo();
  /// The view that the scene had when it was opened.
  Frame home;

  /// Calls back with the scene as it is now, once it has its survey's numbers. Only the latest request is
  /// met.
  void withSurveyedScene(std::function<void(const Scene&)> use) { surveyor_.finish(scene(), std::move(use)); }
  /// How long the survey that is under way has taken.
  std::optional<double> surveySeconds() const { return surveyor_.seconds(); }
  /// Why the picture of a flow cannot be trusted, or empty.
  const std::string& surveyRefusal() const { return surveyor_.refusal(); }
  /// The scene that was last opened or visited.
  const Scene& opened() const { return opened_; }
  /// The last palette whose range followed the view, at an exposure of 1.
  const Palette& lastFollowed() const { return lastFollowed_; }

  /// Runs an action, and turns its error into a notice. Returns whether it succeeded.
  bool attempt(const std::function<void()>& action);

  /// As `--backend` takes it. If the device fails, it says why and goes back to the CPU.
  const std::string& backend() const { return backend_; }
  void useBackend(std::string backend);
  bool cycleExit() const { return cycleExit_; }
  void useCycleExit(bool on);

  /// Any thread may call it.
  Crew processor() { return crews_.cpu(Precision::F64); }
  /// Starts `exporting`, on the device that is in use.
  void exportTo(const std::filesystem::path& path, Precision precision,
                std::function<void(const Crew&, const RenderOptions&)> work);

  /// Runs a task on a thread, in place of any earlier one, and attempts what it returns in `receive`.
  void inBackground(std::function<std::function<void()>(const std::stop_token&)> task);

  /// The latest flat picture.
  const Canvas& canvas() const { return renderer_.canvas(); }
  /// What to draw in the window, bottom first.
  std::vector<Placement> placements() const;
  RenderStatus status() const;
  /// A slow picture is refined outwards from the pointer.
  void pointAt(std::optional<Point> pointer);

  /// Takes in what the background has finished. Call it before each frame. Returns whether there was
  /// anything.
  bool receive();
  /// Starts what the frame has asked for. Call it after each frame.
  void dispatch();
  /// Whether any thread has work, or any result waits to be received.
  bool busy() const;

 private:
  void enter(Scene scene, std::string_view gesture, std::optional<Frame> frame = {});
  /// Brings `scene_` and `shown_` up to the history and the window.
  void follow();
  void tellOfFlatStart();
  void show();
  bool holdsPicture() const;
  void report(const std::string& backend, const std::string& cause, bool fatal);

  History history_;
  std::optional<Size> window_;
  Scene scene_;
  Scene shown_;
  std::string backend_;
  bool cycleExit_;
  bool panning_ = false;
  Scene opened_;
  Axes homeAxes_ = scene_.axes;
  Palette lastFollowed_ = defaultPalette();
  Surveyor surveyor_;
  Renderer renderer_;
  VolumeRenderer volumeRenderer_;
  Worker errands_;
};

}  // namespace lyapunov::explorer
