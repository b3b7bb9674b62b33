#include "app/explorer/panels/film_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

/// Playback that has not been drawn for this long was out of sight, and stops.
constexpr double longestPause = 1;

/// Returns the seconds that were typed. 0 shows as `zero`.
std::optional<double> secondsBox(Context& context, const char* id, double seconds, const std::string& zero,
                                 std::string_view explanation) {
  ImGui::SetNextItemWidth(px(64));
  const auto typed = context.entries.draw(id, seconds == 0 ? zero : fmt::format("{:g} s", seconds));
  tooltip(explanation);
  std::optional<double> result;
  if (!typed) return result;
  const std::string number = withoutSeconds(*typed);
  context.explorer.attempt(
      [&] { result = number.empty() || number == zero ? 0 : parseNumber("Seconds", number); });
  return result;
}

/// A row for each keyframe.
void drawStays(Context& context, const Cast& cast, int legs) {
  Bookmarks& bookmarks = context.explorer.bookmarks;
  if (cast.places.size() < 2 || !ImGui::BeginTable("stays", 3)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  for (int box = 0; box < 2; ++box) ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(64));
  for (const char* title : {"Keyframe", "Hold", "To next"}) {
    ImGui::TableNextColumn();
    text(title, ink::muted, Face::Small);
  }
  std::optional<std::pair<std::size_t, Stay>> change;
  for (int keyframe = 0; const std::size_t place : cast.places) {
    const Bookmark& bookmark = bookmarks.all()[place];
    const auto [hold, duration] = bookmark.stay;
    ImGui::PushID(bookmark.number);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(bookmark.name);
    ImGui::TableNextColumn();
    if (const auto typed =
            secondsBox(context, "##hold", hold, "none", "The seconds for which the film stays here"))
      change = {place, {*typed, duration}};
    ImGui::TableNextColumn();
    if (keyframe++ < legs) {
      if (const auto typed =
              secondsBox(context, "##duration", duration, "auto",
                         "The seconds to the next keyframe. Legs on auto share the Length at one speed"))
        change = {place, {hold, *typed}};
    }
    ImGui::PopID();
  }
  ImGui::EndTable();
  if (change) context.explorer.attempt([&] { bookmarks.setStay(change->first, change->second); });
}

}  // namespace

void FilmPanel::draw(Context& context) {
  Storyboard& storyboard = context.preferences().film;
  heading("Film");
  const Cast cast(context.explorer.bookmarks, context.scene(), storyboard.loop);
  for (const std::string& sentence : cast.leftOut) paragraph(sentence + ".", ink::accent);
  std::optional<Animation> animation;
  try {
    animation = animationOf(storyboard, context.explorer.bookmarks, cast);
  } catch (const Error& error) {
    paragraph(plainMessage(error) + ".");
    if (context.explorer.bookmarks.all().size() < 2) return;
  }
  if (animation) drawScrubber(context, *animation);
  drawStays(context, cast, animation ? animation->legs() : static_cast<int>(cast.places.size()));

  const bool shared = !animation || sharesLength(*animation);
  if (shared && slider("Length", storyboard.seconds, 1, 60, "%.1f s"))
    storyboard.seconds = std::clamp(storyboard.seconds, filmSeconds.from, filmSeconds.to);
  if (animation && (!shared || animation->frames() != animation->timing().frames)) {
    label("In all");
    text(fmt::format("{:.1f} s", animation->frames() / storyboard.fps));
  }
  slider("Frame rate", storyboard.fps, filmRates.from, filmRates.to, "%.0f per second",
         ImGuiSliderFlags_AlwaysClamp);
  label("Easing");
  if (int easing = static_cast<int>(storyboard.easing);
      choice({"None", "In", "Out", "Both", "Ends"}, easing)) {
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
  if (provisional_ != context.scene()) provisional_.reset();
  const bool surveyed = preview_.ready();
  if (dragged || playing_ || (provisional_ && surveyed)) {
    context.edit(
        [&](Scene& scene) { scene = preview_.sceneAt(animation, frame, context.explorer.processor()); },
        "film");
    provisional_ = surveyed && preview_.ready() ? std::nullopt : std::optional(context.scene());
  }
  if (provisional_) context.window.input().unsettle();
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
