#include "app/explorer/panels/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/navigation.hpp"

namespace lyapunov::explorer {
namespace {

constexpr double doublingsPerNotch = 0.5;
constexpr double degreesPerNotch = 5;
/// Turns of the wheel that are further apart than this are undone one by one.
constexpr double secondsBetweenGestures = 0.5;
/// In points. A drag this long doubles the picture in its direction.
constexpr float dragPerDoubling = 100;
constexpr double nominalFrame = 1.0 / 60;

double distance(Point from, Point to) { return std::hypot(to.x - from.x, to.y - from.y); }

/// In degrees, anticlockwise on the screen.
double bearing(Point from, Point to) {
  return std::atan2(from.y - to.y, to.x - from.x) * 180 / std::numbers::pi;
}

/// A drag that is within a few degrees of an axis goes along it, and so leaves an upright view upright.
Warp stretchFor(Point from, Point to) {
  constexpr double snap = 0.07;
  const double length = distance(from, to);
  if (length == 0) return {};
  const auto snapped = [&](double part) { return std::abs(part) < snap * length ? 0 : part; };
  return stretchAlong(snapped(to.x - from.x), snapped(to.y - from.y),
                      std::exp2(length / px(dragPerDoubling)));
}

void drawZoomBox(ImDrawList* list, Point first, Point second) {
  const Box box{positionOf({std::min(first.x, second.x), std::min(first.y, second.y)}),
                positionOf({std::max(first.x, second.x), std::max(first.y, second.y)})};
  list->AddRectFilled(box.min, box.max, ink::hovered);
  drawOutline(list, box.grown(px(1)), ink::shadow, 0, px(1));
  drawOutline(list, box, ink::text, 0, px(1));
}

void drawPin(ImDrawList* list, ImVec2 at) {
  for (const auto& [colour, thickness] : {std::pair(ink::shadow, px(4)), std::pair(ink::text, px(2))}) {
    list->AddCircle(at, px(7), colour, 0, thickness);
    for (const ImVec2 arm : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
      list->AddLine(at + arm * px(7), at + arm * px(13), colour, thickness);
    }
  }
}

}  // namespace

void Picture::steer(Context& context) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool onPicture =
      ImGui::IsMousePosValid() && !io.WantCaptureMouse && io.MousePos.x < context.free.max.x;
  pointer_ = onPicture ? std::optional(pointOf(io.MousePos)) : std::nullopt;
  if (std::exchange(inVolume_, context.inVolume()) != inVolume_) {
    drag_ = Drag::None;
    keyBox_.reset();
    glide_ = {};
  }
  if (drag_ != Drag::None) {
    if (context.pressed("Esc") && drag_ == Drag::Box) drag_ = Drag::None;
    if (ImGui::IsMousePosValid()) drag(context);
    if (button_ ? !ImGui::IsMouseDown(*button_) : ImGui::IsMouseClicked(0)) letGo(context);
  } else if (pointer_) {
    for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
      if (ImGui::IsMouseClicked(button)) press(context, button);
    }
  }
  if (pointer_ && io.MouseWheel != 0) {
    push(context,
         io.KeyCtrl ? Motion{.degrees = io.MouseWheel * degreesPerNotch}
                    : Motion{.doublings = io.MouseWheel * doublingsPerNotch},
         *pointer_);
  }
  advanceGlide(context);
}

void Picture::press(Context& context, int button) {
  const Explorer& explorer = context.explorer;
  const std::optional<Rates>& pinned = explorer.inspector.pin;
  context.explorer.release();
  button_ = button;
  pressedAt_ = draggedTo_ = pointOf(ImGui::GetIO().MousePos);
  viewWhenPressed_ = explorer.frame().view;
  keyBox_.reset();
  const ImGuiIO& io = ImGui::GetIO();
  if (inVolume_) {
    drag_ = button != ImGuiMouseButton_Left || io.KeyShift ? Drag::Slide
            : io.KeyCtrl                                   ? Drag::Look
                                                           : Drag::Undecided;
  } else if (io.KeyAlt || (io.KeyCtrl && io.KeyShift)) {
    drag_ = Drag::Stretch;
  } else if (button == ImGuiMouseButton_Right || io.KeyShift) {
    drag_ = Drag::Box;
  } else if (io.KeyCtrl) {
    drag_ = Drag::Turn;
  } else if (pinned && distance(explorer.frame().pointOf(*pinned), pressedAt_) < px(13)) {
    drag_ = Drag::Pin;
  } else if (ImGui::IsMouseDoubleClicked(button)) {
    pin(context);
  } else {
    drag_ = Drag::Undecided;
  }
}

void Picture::drag(Context& context) {
  Explorer& explorer = context.explorer;
  const Point now = pointOf(ImGui::GetIO().MousePos);
  if (drag_ == Drag::Undecided && distance(pressedAt_, now) > px(2))
    drag_ = inVolume_ ? Drag::Orbit : Drag::Pan;
  if (drag_ == Drag::Undecided || now == draggedTo_) return;
  const Point shift{now.x - draggedTo_.x, now.y - draggedTo_.y};
  if (drag_ == Drag::Pan) {
    pan(explorer, shift);
  } else if (drag_ == Drag::Orbit) {
    fly(explorer, {.shift = shift});
  } else if (drag_ == Drag::Slide) {
    slideCamera(explorer, shift);
  } else if (drag_ == Drag::Look) {
    lookAround(explorer, shift);
  } else if (drag_ == Drag::Turn) {
    const Point centre = explorer.frame().centre();
    const double degrees = bearing(centre, now) - bearing(centre, pressedAt_);
    setView(explorer, turned(viewWhenPressed_, std::round(degrees * 4) / 4), "turn");
  } else if (drag_ == Drag::Stretch) {
    stretch(explorer, viewWhenPressed_, pressedAt_, stretchFor(pressedAt_, now));
  } else if (drag_ == Drag::Pin) {
    explorer.inspector.pin = explorer.frame().ratesAt(now);
  }
  draggedTo_ = now;
}

void Picture::letGo(Context& context) {
  if (drag_ == Drag::Box && distance(pressedAt_, draggedTo_) > px(8)) {
    zoomToBox(context.explorer, pressedAt_, draggedTo_, ImGui::GetIO().KeyCtrl ? Fit::Extend : Fit::Stretch);
  }
  if (drag_ == Drag::Undecided && inVolume_) openSurface(context.explorer, pressedAt_);
  drag_ = Drag::None;
  context.explorer.release();
}

void Picture::pin(Context& context) const {
  const Frame frame = context.explorer.frame();
  if (context.inVolume()) return openSurface(context.explorer, pointer_.value_or(frame.centre()));
  context.explorer.inspector.pin = frame.ratesAt(pointer_.value_or(frame.centre()));
  context.open(Tab::Orbit);
}

void Picture::markCorner(Context& context) {
  if (drag_ == Drag::Box) return letGo(context);
  if (drag_ != Drag::None || !pointer_) return;
  drag_ = Drag::Box;
  button_.reset();
  pressedAt_ = draggedTo_ = *pointer_;
}

void Picture::toggleKeyBox(Context& context) {
  if (steerKeyBox(context, "Enter")) return;
  keyBox_.emplace();
  KeyboardFocus::current().leave();
  context.explorer.notices.done("Arrows move the box, Shift+arrows size it, and Enter zooms");
}

bool Picture::steerKeyBox(Context& context, std::string_view key) {
  if (!keyBox_) return false;
  const auto way = [&](std::string_view less, std::string_view more) {
    return (key.ends_with(more) ? 1.0 : 0.0) - (key.ends_with(less) ? 1.0 : 0.0);
  };
  const Point steps{way("Left", "Right"), key == "PgUp" ? 0 : way("Up", "Down")};
  if (key == "Enter") {
    const auto [first, second] = keyBox_->corners(context.explorer.frame().size);
    zoomToBox(context.explorer, first, second);
  }
  if (key == "Enter" || key == "Esc") {
    keyBox_.reset();
    return true;
  }
  key.starts_with("Shift+") ? keyBox_->grow({steps.x, -steps.y}) : keyBox_->move(steps);
  return steps != Point{};
}

void Picture::glide(const Context& context, const Motion& motion) {
  push(context, motion, context.explorer.frame().centre());
}

void Picture::push(const Context& context, const Motion& motion, Point anchor) {
  if (!glide_.moving() && sinceGlideStep_.seconds() > secondsBetweenGestures) context.explorer.release();
  if (!glide_.moving()) sinceGlideStep_ = {};
  glide_.add(motion);
  anchor_ = anchor;
}

void Picture::advanceGlide(Context& context) {
  if (!glide_.moving()) return;
  Motion step = glide_.take(std::max(sinceGlideStep_.seconds(), nominalFrame / 2));
  sinceGlideStep_ = {};
  Explorer& explorer = context.explorer;
  if (inVolume_) {
    // Coming nearer changes the picture faster than a zoom does.
    step.doublings /= 2;
    return fly(explorer, step);
  }
  pan(explorer, step.shift);
  if (step.doublings != 0) zoom(explorer, anchor_, std::exp2(step.doublings));
  if (step.degrees != 0) turn(explorer, step.degrees);
  if (step.stretch != Point{} || step.lean != 0) {
    const double higher = std::exp2(step.stretch.y);
    stretch(explorer, explorer.frame().view, anchor_, {std::exp2(step.stretch.x), step.lean, 0, higher});
  }
  if (!glide_.moving() && step.shift != Point{}) explorer.release();
}

void Picture::draw(Context& context) const {
  const Frame frame = context.explorer.frame();
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->PushClipRect(context.free.min, context.free.max);
  std::vector<Placement> placements;
  if (context.explorer.surveyRefusal().empty()) placements = context.explorer.placements();
  if (context.overlay) placements.push_back(*std::exchange(context.overlay, {}));
  for (const auto& [image, corners] : placements) {
    list->AddImageQuad(context.textures.of(image), positionOf(corners[0]), positionOf(corners[1]),
                       positionOf(corners[2]), positionOf(corners[3]));
  }
  if (const std::optional<Rates>& pinned = context.explorer.inspector.pin) {
    const Point at = frame.pointOf(*pinned);
    const Inspector::Line line = context.explorer.inspector.line(frame);
    if (distance(at, frame.centre()) < frame.size.width + frame.size.height) {
      if (context.preferences().panel && context.tab == Tab::Orbit) {
        list->AddLine(positionOf(frame.pointOf(line.from)), positionOf(frame.pointOf(line.to)),
                      IM_COL32(255, 255, 255, 130), px(1));
      }
      drawPin(list, positionOf(at));
    }
  }
  if (drag_ == Drag::Box) drawZoomBox(list, pressedAt_, draggedTo_);
  if (keyBox_) drawZoomBox(list, keyBox_->corners(frame.size)[0], keyBox_->corners(frame.size)[1]);
  if (drag_ == Drag::Stretch) {
    list->AddLine(positionOf(pressedAt_), positionOf(draggedTo_), ink::text, px(1));
    list->AddCircleFilled(positionOf(pressedAt_), px(3), ink::text);
  }
  list->PopClipRect();
  if (drag_ == Drag::Pan || drag_ >= Drag::Orbit) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

}  // namespace lyapunov::explorer
