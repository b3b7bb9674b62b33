#include "app/explorer/panels/film_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"

namespace lyapunov::explorer {
namespace {

/// Playback that has not been drawn for this long was out of sight, and stops.
constexpr double longestPause = 1;

}  // namespace

void FilmPanel::draw(Context& context) {
  Storyboard& storyboard = context.preferences().film;
  heading("Film");
  std::optional<Animation> animation;
  try {
    animation = animationOf(storyboard, context.explorer.bookmarks, context.scene());
  } catch (const Error& error) {
    paragraph(plainMessage(error) + ".");
    if (context.explorer.bookmarks.all().size() < 2) return;
  }
  if (animation) drawScrubber(context, *animation);

  if (slider("Length", storyboard.seconds, 1, 60, "%.1f s"))
    storyboard.seconds = std::clamp(storyboard.seconds, filmSeconds.from, filmSeconds.to);
  slider("Frame rate", storyboard.fps, filmRates.from, filmRates.to, "%.0f per second",
         ImGuiSliderFlags_AlwaysClamp);
  label("Easing");
  if (int easing = static_cast<int>(storyboard.easing); choice({"None", "In", "Out", "Both"}, easing)) {
    storyboard.easing = static_cast<Easing>(easing);
  }
  toggle("Loop back to the first", storyboard.loop);
  ImGui::BeginDisabled(!animation);
  if (button("Export the film…", shareOfLine(1))) context.open(Dialog::Film);
  ImGui::EndDisabled();
}

void FilmPanel::drawScrubber(Context& context, const Animation& animation) {
  const double last = animation.frames() - 1;
  if (iconButton(playing_ ? icon::pause : icon::play, playing_ ? "Pause" : "Play")) {
    playing_ = playing_ ? std::nullopt : std::optional(Stopwatch());
    if (playing_ && position_ >= last) position_ = 0;
  }
  ImGui::SameLine();
  const float width = ImGui::GetContentRegionAvail().x - px(56);
  ImGui::InvisibleButton("scrubber", {std::max(1.0F, width), ImGui::GetFrameHeight()});
  const Box track{lastItem().at(0, 0.5) + px(7, -2), lastItem().at(1, 0.5) + px(-7, 2)};
  const int steps = keyed(Takes::Sideways).steps;
  const bool dragged = ImGui::IsItemActive() || steps != 0;
  if (dragged || (playing_ && playing_->seconds() > longestPause)) playing_.reset();
  position_ += steps;
  if (ImGui::IsItemActive()) position_ = last * (ImGui::GetMousePos().x - track.min.x) / track.size().x;
  if (playing_) {
    position_ += std::exchange(*playing_, {}).seconds() * context.preferences().film.fps;
    if (animation.timing().loop) position_ = std::fmod(position_, animation.frames());
    context.window.input().unsettle();
  }
  position_ = std::clamp(position_, 0.0, last + 0.999);
  const auto frame = static_cast<int>(position_);
  if (dragged || playing_) context.edit([&](Scene& scene) { scene = animation.sceneAt(frame); }, "film");
  if (position_ >= last && !animation.timing().loop) playing_.reset();

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(track.min, track.max, ink::hovered, px(2));
  list->AddRectFilled(track.min, track.at(frame / last, 1), ink::accent, px(2));
  for (int keyframe = 0; keyframe < std::ssize(animation.keyframes()); ++keyframe) {
    list->AddNgonFilled(track.at(animation.frameOf(keyframe) / last, 0.5), px(6), ink::muted, 4);
  }
  list->AddCircleFilled(track.at(frame / last, 0.5), px(7), ink::accent);
  drawText(list, lastItem().at(1, 0.5) + px(56, 0), {1, 0.5F},
           fmt::format("{:.1f} s", frame / context.preferences().film.fps), ink::muted, Face::Body);
}

}  // namespace lyapunov::explorer
