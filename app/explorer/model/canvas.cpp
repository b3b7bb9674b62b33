#include "app/explorer/model/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "app/explorer/model/scenes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov::explorer {
namespace {

/// An old picture that has shrunk further than this is mostly aliasing.
constexpr double leastMagnification = 0.25;

bool isBeneath(const Patch& first, const Patch& second) {
  const auto rank = [](const Pass& pass) {
    return std::tuple(pass.quality != Quality::Coarse, pass.request, pass.quality);
  };
  return rank(first.pass) < rank(second.pass);
}

/// The bands of a slow pass show as they come, on top of a picture that is already there.
bool isUnderWay(const Patch& patch) { return patch.pass.quality >= Quality::Full && !patch.whole; }

std::optional<Rect> alignedCover(const Patch& patch, const Frame& frame) {
  return Projection(patch.pass.window(), frame).shifted(patch.cover);
}

/// Whether a patch has nothing to add once `pass` has finished.
bool isOutdone(const Patch& patch, const Pass& pass, bool whole) {
  if (patch.pass.request >= pass.request) {
    // A Full pass stays beneath a Smooth one, since it is quicker to recolour.
    return whole && patch.pass.quality < std::min(pass.quality, Quality::Full);
  }
  if (whole && pass.quality != Quality::Coarse) return true;
  if (!sameOrbits(*patch.pass.scene, *pass.scene)) return true;
  const std::optional<Rect> cover = alignedCover(patch, pass.window());
  if (!patch.whole || patch.pass.quality == Quality::Coarse) {
    return !cover || overlap(*cover, pass.window().bounds()).pixels() == 0;
  }
  const double magnification = Projection(patch.pass.window(), pass.window()).magnification();
  return !cover && (magnification > pass.divisor || magnification < leastMagnification);
}

/// False too for a patch so large that a float could not place its corners.
bool isInSight(const std::array<Point, 4>& corners, Size size) {
  constexpr double farthest = 1e6;
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
  return right > 0 && left < size.width && bottom > 0 && top < size.height && right - left < farthest &&
         bottom - top < farthest;
}

}  // namespace

std::vector<Placement> Canvas::placements(const Frame& frame) const {
  const std::lock_guard lock(mutex_);
  std::vector<Placement> found;
  if (filled_ && *filled_ != frame) {
    // The picture that is held in place is also stretched, if the window has grown.
    place(*filled_, found);
    for (Placement& placement : found) {
      for (Point& corner : placement.corners) {
        corner = {corner.x * frame.size.width / filled_->size.width,
                  corner.y * frame.size.height / filled_->size.height};
      }
    }
  }
  place(frame, found);
  return found;
}

void Canvas::place(const Frame& frame, std::vector<Placement>& placements) const {
  const auto isFresh = [&](const Patch& patch) {
    return patch.pass.quality == Quality::Smooth && patch.colouring == colouring_;
  };
  std::optional<std::uint64_t> smoothed;
  for (const Patch& patch : patches_) {
    if (patch.pass.quality != Quality::Smooth) continue;
    smoothed = patch.whole && isFresh(patch) ? std::optional(patch.pass.request) : std::nullopt;
    if (!smoothed) break;
  }
  for (const Patch& patch : patches_) {
    if (patch.pass.quality == Quality::Smooth ? !isFresh(patch) : patch.pass.request == smoothed) continue;
    const std::array<Point, 4> corners = cornersOf(patch.area, patch.pass.frame(), frame);
    if (isInSight(corners, frame.size)) placements.push_back({patch.image, corners});
  }
}

std::optional<float> Canvas::exponentAt(const Frame& frame, Point point) const {
  const std::lock_guard lock(mutex_);
  for (auto patch = patches_.end(); patch != patches_.begin();) {
    --patch;
    if (patch->pass.samples > 1) continue;
    const Point inside = Projection(frame, patch->pass.frame())(point);
    const double column = std::floor(inside.x) - patch->area.left;
    const double row = std::floor(inside.y) - patch->area.top;
    if (column >= 0 && column < patch->area.width && row >= 0 && row < patch->area.height) {
      return patch->field->at(static_cast<int>(column), static_cast<int>(row));
    }
  }
  return std::nullopt;
}

std::vector<std::shared_ptr<const Field>> Canvas::fields() const {
  const std::lock_guard lock(mutex_);
  std::map<std::pair<std::uint64_t, Quality>, std::vector<std::shared_ptr<const Field>>> passes;
  for (const Patch& patch : patches_) {
    if (patch.whole && patch.pass.quality != Quality::Smooth) {
      passes[{patch.pass.request, patch.pass.quality}].push_back(patch.field);
    }
  }
  if (passes.empty()) return {};
  return passes.rbegin()->second;
}

std::vector<Rect> Canvas::missing(const Scene& scene, Quality least) const {
  const std::lock_guard lock(mutex_);
  std::vector<Rect> areas{frameOf(scene).bounds()};
  const Scene* judged = nullptr;
  bool same = false;
  for (const Patch& patch : patches_) {
    if (patch.pass.quality < least || patch.pass.quality == Quality::Smooth || isUnderWay(patch)) continue;
    if (std::exchange(judged, patch.pass.scene.get()) != patch.pass.scene.get()) {
      same = sameOrbits(*judged, scene);
    }
    const std::optional<Rect> cover = same ? alignedCover(patch, frameOf(scene)) : std::nullopt;
    if (cover) areas = without(areas, *cover);
  }
  return joined(std::move(areas));
}

Patch Canvas::painted(Patch patch) const {
  std::unique_lock lock(mutex_);
  const Colourer colourer = colourer_.lit(shadingOf(lighting_, palette_, patch.pass.frame().size));
  patch.colouring = colouring_;
  lock.unlock();
  patch.image =
      std::make_shared<Image>(colourer.colour(*patch.field, patch.pass.samples, PixelFormat::Rgba8));
  return patch;
}

void Canvas::insert(std::vector<Patch> patches, const std::stop_token& stop) {
  if (stop.stop_requested()) throw interruption();
  for (Patch& patch : patches) {
    patches_.insert(std::upper_bound(patches_.begin(), patches_.end(), patch, isBeneath), std::move(patch));
  }
}

void Canvas::add(std::vector<Patch> patches, const std::stop_token& stop) {
  const std::uint64_t request = patches.front().pass.request;
  const std::lock_guard lock(mutex_);
  insert(std::move(patches), stop);
  std::erase_if(patches_,
                [&](const Patch& patch) { return isUnderWay(patch) && patch.pass.request < request; });
}

void Canvas::finish(const Pass& pass, std::vector<Patch> patches, bool whole, const std::stop_token& stop) {
  std::vector<Patch> outdone;  // Freed once the lock is released.
  const std::lock_guard lock(mutex_);
  const bool overtaken = std::any_of(patches_.begin(), patches_.end(), [&](const Patch& patch) {
    return patch.whole && patch.pass.request == pass.request && patch.pass.quality > pass.quality;
  });
  if (overtaken) return;
  insert(std::move(patches), stop);
  for (Patch& patch : std::exchange(patches_, {})) {
    if (whole && patch.pass.request == pass.request && patch.pass.quality == pass.quality) patch.whole = true;
    (isOutdone(patch, pass, whole) ? outdone : patches_).push_back(std::move(patch));
  }
  filled_ = pass.window();
}

void Canvas::setLook(const Palette& palette, const Lighting& lighting) {
  const Colourer colourer(palette);
  const std::lock_guard lock(mutex_);
  palette_ = palette;
  lighting_ = lighting;
  colourer_ = colourer;
  ++colouring_;
}

bool Canvas::stale() const {
  const std::lock_guard lock(mutex_);
  return std::any_of(patches_.begin(), patches_.end(),
                     [&](const Patch& patch) { return patch.colouring != colouring_; });
}

void Canvas::recolour(bool smooth, const std::stop_token& stop) {
  std::vector<Patch> work;
  std::unique_lock lock(mutex_);
  std::copy_if(patches_.begin(), patches_.end(), std::back_inserter(work), [&](const Patch& patch) {
    return patch.colouring != colouring_ && (patch.pass.quality == Quality::Smooth) == smooth;
  });
  lock.unlock();
  parallelFor(static_cast<int>(work.size()), [&](int index) {
    if (stop.stop_requested()) throw interruption();
    work[index] = painted(work[index]);
  });
  std::map<const Field*, Patch*> byField;
  for (Patch& patch : work) byField[patch.field.get()] = &patch;
  lock.lock();
  for (Patch& patch : patches_) {
    const auto done = byField.find(patch.field.get());
    if (done == byField.end()) continue;
    std::swap(patch.image, done->second->image);
    patch.colouring = done->second->colouring;
  }
}

}  // namespace lyapunov::explorer
