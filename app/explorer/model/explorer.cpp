#include "app/explorer/model/explorer.hpp"

#include "app/explorer/model/locks.hpp"
#include "app/explorer/model/volumes.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {
namespace {

/// Until its first survey ends, a flow is drawn with these. A map's count would show only its transient.
constexpr std::int64_t unsurveyedFlowSteps = 32'000;

Crews::Choose chooserOf(const Setup& setup) {
  if (setup.choose) return setup.choose;
  return [threads = setup.threads](const std::string& backend, Precision precision) {
    return chooseCrew(backend, precision, threads);
  };
}

/// A last view that cannot take the changes, as a deep one cannot take a larger size, stays as it is.
Scene adjusted(const Scene& lastView, const Setup& setup, Notices& notices) {
  try {
    return setup.adjust(lastView);
  } catch (const Error& misfit) {
    // Options that suit the default scene no better are taken for a slip, and refused.
    try {
      setup.adjust({});
    } catch (const Error&) {
      throw Error(misfit);
    }
    notices.problem("The options do not suit the last view, so it is unchanged. " + plainMessage(misfit));
    return lastView;
  }
}

/// The window shows voxels as a picture of their volume.
Scene pictured(Scene scene) {
  scene.volume.layers = 0;
  return scene;
}

/// The last view is a step of undo away from whatever takes its place.
History firstHistory(const Setup& setup, const Settings& settings, Notices& notices) {
  const std::optional<Scene>& lastView = settings.lastView();
  Scene start = lastView.value_or(following({}));
  if (!setup.scene && settings.lastViewPredatesSurveys()) {
    start = withDefaultsFollowing(start);
    if (start.survey.any())
      notices.done("Default iterations and exposure now follow the view. Ctrl+Z undoes that");
  }
  const Scene first = pictured(setup.scene ? *setup.scene : adjusted(start, setup, notices));
  History history(pictured(lastView.value_or(first)));
  history.record(first);
  return history;
}

}  // namespace

Explorer::Explorer(const Setup& setup)
    : mailbox_(setup.wake),
      crews_(chooserOf(setup)),
      settings(setup.settingsFolder, mailbox_, notices),
      bookmarks(setup.settingsFolder / "bookmarks", notices),
      devices(mailbox_),
      thumbnails(crews_, mailbox_),
      inspector(crews_, mailbox_),
      comparison(crews_, mailbox_),
      scoreboard(crews_, mailbox_),
      opener(crews_, mailbox_, notices),
      discoverer(crews_, mailbox_, notices),
      exporting(mailbox_, notices),
      history_(firstHistory(setup, settings, notices)),
      scene_(history_.current()),
      shown_(scene()),
      backend_(setup.backend),
      cycleExit_(setup.cycleExit),
      opened_(history_.current()),
      surveyor_(crews_, mailbox_,
                [this](const Scene& numbers) {
                  history_.amend(withNumbersOf(history_.current(), numbers));
                  show();
                }),
      renderer_(scene().palette, crews_, mailbox_, std::bind_front(&Explorer::report, this)),
      volumeRenderer_(crews_, mailbox_, std::bind_front(&Explorer::report, this)) {
  validate(scene());
  home = {setup.scene ? setup.scene->view : wholeViewOf(scene()), scene().size};
  tellOfFlatStart();
}

void Explorer::resize(Size window) {
  if (window.width < 1 || window.height < 1) return;
  window_ = window;
  show();
}

void Explorer::refit(Size window) {
  if (window.width < 1 || window.height < 1) return;
  history_.reframe({fittedView(frameOf(history_.current()), window, Fit::Extend), window});
  resize(window);
}

void Explorer::follow() {
  scene_ = history_.current();
  Frame frame = frameOf(scene_);
  if (window_) {
    if (!history_.frame()) history_.reframe({fittedView(frame, *window_, Fit::Extend), *window_});
    frame = inWindow(*history_.frame(), *window_);
  }
  shown_ = scene_;
  if (!isVolume(scene_)) {
    if (shown_.survey.iterations && shown_.timeStep == 0 && isFlow(shown_))
      setAutoIterations(shown_, unsurveyedFlowSteps);
    shown_.view = frame.view;
  }
  shown_ = atSize(shown_, frame.size, settings.preferences.samples);
  if (!window_ || history_.frame()->size == *window_) return;
  scene_ = asSeen(scene_, frameOf(shown_));
  // A narrower window spreads less over the scene's width, perhaps too little for the precision.
  if (!resolves(scene_) || scene_.fieldSize().height > maxSide) scene_ = shown_;
}

void Explorer::show() {
  follow();
  opener.update(shown_);
  if (scene_.axes.a != homeAxes_.a || scene_.axes.b != homeAxes_.b) {
    // Places on the old axes mean nothing on the new.
    homeAxes_ = scene_.axes;
    home = frameOf(history_.current());
    inspector.pin.reset();
  }
  if (scene().survey.range) lastFollowed_ = ownPalette(scene());
  if (!window_) return;
  surveyor_.update(scene(), panning_);
  shown_.palette = surveyor_.easedPalette(scene());
  if (isVolume(scene_)) {
    inspector.pin.reset();
    renderer_.pause();
    if (!holdsPicture()) volumeRenderer_.show({shown_, backend_, cycleExit_});
    return;
  }
  volumeRenderer_.clear();
  if (!holdsPicture()) renderer_.show({shown_, backend_, cycleExit_, panning_});
  renderer_.giveWay(surveySeconds().has_value());
}

bool Explorer::holdsPicture() const {
  // With a guessed eye or level, a volume would flash by as another.
  const bool unplaced = isVolume(scene_) && !(scene_.volume.eye && scene_.volume.level);
  return surveyor_.holdsPicture() || (unplaced && surveySeconds());
}

std::vector<Placement> Explorer::placements() const {
  const std::vector<Placement> volume = volumeRenderer_.placements(shown_.size);
  return volume.empty() ? canvas().placements(frame()) : volume;
}

void Explorer::pointAt(std::optional<Point> pointer) {
  renderer_.focusOn(pointer);
  volumeRenderer_.focusOn(pointer);
}

void Explorer::inBackground(std::function<std::function<void()>(const std::stop_token&)> task) {
  errands_.submit([this, task = std::move(task)](const std::stop_token& stop) {
    std::function<void()> sequel;
    try {
      sequel = task(stop);
    } catch (const std::exception& error) {
      sequel = [this, message = plainMessage(error)] { notices.problem(message); };
    }
    mailbox_.post([this, sequel] { attempt(sequel); }, stop);
  });
}

RenderStatus Explorer::status() const {
  RenderStatus status = isVolume(scene_) ? volumeRenderer_.status() : renderer_.status();
  if (holdsPicture()) status.reached.reset();
  status.finished = status.finished && !surveyor_.underWay();
  return status;
}

void Explorer::go(Scene scene, std::string_view gesture) {
  scene = carriedOver(scene_, std::move(scene));
  if (!hasFlatStart(history_.current())) refuseFlatStart(scene);
  enter(std::move(scene), gesture);
}

void Explorer::move(const View& view, std::string_view gesture) {
  const Frame moved{view, shown_.size};
  if (moved != frame()) enter(asSeen(scene_, moved), gesture, moved);
}

void Explorer::visit(const Scene& scene) {
  enter(scene, {});
  opened_ = scene;
  home = frameOf(history_.current());
  tellOfFlatStart();
}

void Explorer::tellOfFlatStart() {
  attempt([&] { refuseFlatStart(scene()); });
}

void Explorer::enter(Scene scene, std::string_view gesture, std::optional<Frame> frame) {
  validate(scene);
  scene = pictured(scene);
  validate(atSize(scene, shown_.size, 1));
  if (gesture == homeGesture) {
    scene = exposedForHome(*this, scene);
    gesture = {};
  }
  if (gesture.empty() || scene.pattern != shown_.pattern || scene.formula != shown_.formula) surveyor_.jump();
  if (frame || scene != scene_) {
    // A volume's box has no shape in the window, so it says nothing of how a flat picture fits.
    const bool fitsAlike = isVolume(scene) || !isVolume(scene_);
    if (!frame && window_ && fitsAlike && frameOf(scene) == frameOf(scene_)) frame = this->frame();
    history_.record(std::move(scene), gesture, frame);
  }
  panning_ = gesture == panGesture;
  show();
}

void Explorer::release() {
  history_.endGesture();
  panning_ = false;
  show();
}

void Explorer::undo() {
  history_.undo();
  surveyor_.jump();
  release();
}

void Explorer::redo() {
  history_.redo();
  surveyor_.jump();
  release();
}

bool Explorer::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    notices.problem(plainMessage(error));
    return false;
  }
}

void Explorer::useBackend(std::string backend) {
  devices.problems.erase(backend);
  backend_ = std::move(backend);
  show();
}

void Explorer::useCycleExit(bool on) {
  cycleExit_ = on;
  show();
}

void Explorer::exportTo(const std::filesystem::path& path, Precision precision,
                        std::function<void(const Crew&, const RenderOptions&)> work) {
  exporting.start(path.filename().string(),
                  [this, backend = backend_, precision, work = std::move(work)](
                      const RenderOptions& options) { work(crews_.get(backend, precision), options); });
}

void Explorer::report(const std::string& backend, const std::string& cause, bool fatal) {
  if (!fatal || backend == "cpu") return notices.problem(cause);
  devices.problems[backend] = cause;
  notices.problem(fmt::format("The CPU has taken over from {}. {}", backend, cause));
  useBackend("cpu");
}

bool Explorer::receive() {
  notices.expire();
  return mailbox_.deliver();
}

void Explorer::dispatch() {
  show();
  const RenderStatus now = status();
  // Thumbnails wait until the picture has all its pixels, unless those are long in coming.
  thumbnails.update(!panning_ && !surveySeconds() &&
                    (now.finished || now.reached >= Quality::Draft || now.misSoFar ||
                     (isVolume(scene_) && now.progress > 0)));
  inspector.update(shown_);
  settings.update(scene());
}

bool Explorer::busy() const {
  if (surveyor_.busy() || volumeRenderer_.busy() || errands_.busy()) return true;
  // A worker posts before it falls idle, so the mailbox is asked last.
  return renderer_.busy() || thumbnails.busy() || inspector.busy() || comparison.busy() ||
         scoreboard.running() || devices.busy() || opener.busy() || discoverer.busy() ||
         exporting.running() || settings.busy() || !mailbox_.empty();
}

}  // namespace lyapunov::explorer
