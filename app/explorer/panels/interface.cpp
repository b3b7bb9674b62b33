#include "app/explorer/panels/interface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/explorer/panels/axes.hpp"
#include "app/explorer/panels/keys.hpp"
#include "app/explorer/panels/overlays.hpp"
#include "app/explorer/panels/volume_tab.hpp"

namespace lyapunov::explorer {
namespace {

constexpr double secondsBetweenProgressFrames = 0.1;
/// Dear ImGui dims what is behind a dialog gradually.
constexpr double secondsOfDimming = 0.25;
/// A change of size that comes later than this after the window was asked for one is the user's own.
constexpr double secondsToReshape = 2;
constexpr std::size_t longestTitlePattern = 40;

}  // namespace

void Interface::run(const std::stop_token& stop) {
  const std::stop_callback wakeOnStop(stop, Window::wake);
  Window& window = context_.window;
  Explorer& explorer = context_.explorer;
  const auto redraw = [&] {
    if (explorer.receive()) window.input().unsettle();
    context_.textures.sweep();
    window.frame([this] { draw(); });
    explorer.dispatch();
  };
  while (!quitting_ && !stop.stop_requested()) {
    redraw();
    window.setTitle(fmt::format("{} on {} - Lyapunov",
                                subjectText(explorer.scene()).substr(0, longestTitlePattern),
                                explorer.backend()));
    if (window.closing()) {
      window.close(false);
      quitting_ = !explorer.exporting.running();
      context_.open(Dialog::Quit);
    }
    if (!quitting_) window.wait(secondsToNextFrame(), redraw);
  }
}

void Interface::placePicture() {
  Explorer& explorer = context_.explorer;
  const Size size = context_.window.pictureSize(context_.preferences().panel);
  context_.free = {{0, 0}, {static_cast<float>(size.width), static_cast<float>(size.height)}};
  const float scale = context_.window.displayScale();
  const bool rescaled = size.width > 0 && std::exchange(displayScale_, scale) != scale;
  const bool reshaped = size != explorer.frame().size && context_.reshaping &&
                        std::exchange(context_.reshaping, {})->seconds() < secondsToReshape;
  rescaled || reshaped ? explorer.refit(size) : explorer.resize(size);
}

void Interface::draw() {
  placePicture();
  for (const std::filesystem::path& path : context_.window.input().dropped()) {
    context_.explorer.attempt([&] { files_.open(context_, path); });
  }
  obeyKeys(context_, picture_);
  placePicture();
  picture_.steer(context_);
  context_.explorer.pointAt(picture_.pointer());
  panel_.draw(context_);
  // A slider's drag, or a spell in a text box, is one step of undo.
  if (std::exchange(editing_, ImGui::IsAnyItemActive()) && !editing_) context_.explorer.release();

  picture_.draw(context_);
  const bool axes = context_.preferences().axes;
  if (context_.inVolume()) {
    if (axes) drawCompass(context_);
    drawOverlays(context_, context_.free, {});
  } else {
    drawOverlays(context_, axes ? drawAxes(context_) : context_.free, picture_.pointer());
  }
  files_.draw(context_);
  kernel_.draw(context_);
  drawKeys(context_);
  drawQuitQuestion();
  if (std::exchange(dialog_, context_.dialog) != context_.dialog) sinceDialog_ = {};
}

void Interface::drawQuitQuestion() {
  if (!beginDialog("quit", context_.dialog == Dialog::Quit, "Quit?", px(420))) return;
  const BackgroundJob& job = context_.explorer.exporting;
  paragraph(
      "An export is still under way. The explorer will quit when it is done, or you can abandon it now.",
      ink::text, Face::Body);
  const std::optional<bool> answer = dialogButtons("Abandon");
  if (answer == false || context_.pressed("Esc")) context_.dialog = Dialog::None;
  quitting_ = answer == true;
  if (!job.running()) {
    // A failure has to be seen.
    quitting_ = !job.failed();
    context_.dialog = Dialog::None;
  }
  ImGui::EndPopup();
}

std::optional<double> Interface::secondsToNextFrame() const {
  const Explorer& explorer = context_.explorer;
  if (picture_.gliding() || sinceDialog_.seconds() < secondsOfDimming) return 0;
  if (explorer.exporting.running() || (!explorer.status().finished && explorer.busy())) {
    return secondsBetweenProgressFrames;
  }
  std::optional<double> seconds;
  for (const Notice& notice : explorer.notices.all()) {
    seconds = std::min(seconds.value_or(notice.secondsLeft()), notice.secondsLeft());
  }
  return seconds;
}

}  // namespace lyapunov::explorer
