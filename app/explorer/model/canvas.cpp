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

/// An old patch must be this much finer than a new one to be worth keeping over it.
constexpr double leastGain = 1.2;
/// Old patches are kept until they would cover the window this many times.
constexpr double mostLayers = 6;

/// How many pixels of the window one of the patch's spans.
double blurOf(const Patch& patch, const Frame& window) {
  return patch.pass.divisor * Projection(patch.pass.window(), window).magnification();
}

/// The finest on top, and of those that are as fine as the window, the latest.
void stack(std::vector<Patch>& patches, const Frame& window) {
  constexpr double sharp = 1.001;
  std::multimap<std::tuple<double, std::uint64_t, Quality>, Patch> ranked;
  for (Patch& patch : patches) {
    const std::tuple rank(-std::max(sharp, blurOf(patch, window)), patch.pass.request, patch.pass.quality);
    ranked.emplace(rank, std::move(patch));
  }
  patches.clear();
  for (auto& [rank, patch] : ranked) patches.push_back(std::move(patch));
}

std::optional<Rect> alignedCover(const Patch& patch, const Frame& frame) {
  return Projection(patch.pass.window(), frame).shifted(patch.cover);
}

bool holds(const Rect& area, Point point) {
  return point.x >= area.left && point.x < area.left + area.width && point.y >= area.top &&
         point.y < area.top + area.height;
}

/// The share of the window that a box around the corners covers. It is 0 too for a patch so large that a
/// float could not place them.
double shareInSight(const std::array<Point, 4>& corners, Size size) {
  constexpr double farthest = 1e6;
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
  if (!(right - left < farthest && bottom - top < farthest)) return 0;
  const auto share = [](double from, double to, double side) {
    return std::clamp(to / side, 0.0, 1.0) - std::clamp(from / side, 0.0, 1.0);
  };
  return share(left, right, size.width) * share(top, bottom, size.height);
}

/// Whether a patch has nothing to add once `pass` has finished. `layers` counts what is kept above it.
bool isOutdone(const Patch& patch, const Pass& pass, bool whole, double& layers) {
  if (patch.pass.request >= pass.request) {
    // A Full pass stays beneath a Smooth one, since it is quicker to recolour.
    return whole && patch.pass.quality < std::min(pass.quality, Quality::Full);
  }
  if (whole && pass.quality != Quality::Coarse) return true;
  if (!standsInFor(*patch.pass.scene, *pass.scene)) return true;
  const Frame window = pass.window();
  if (!whole && patch.whole && alignedCover(patch, window)) return false;
  const double share = shareInSight(cornersOf(patch.area, patch.pass.frame(), window), window.size);
  const double blur = blurOf(patch, window);
  if (share == 0 || blur < leastMagnification) return true;
  return whole && (blur * leastGain > pass.divisor || (layers += share) > mostLayers);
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
    if (shareInSight(corners, frame.size) > 0) placements.push_back({patch.image, corners});
  }
}

std::optional<float> Canvas::exponentAt(const Frame& frame, Point point) const {
  const std::lock_guard lock(mutex_);
  for (auto patch = patches_.end(); patch != patches_.begin();) {
    --patch;
    if (patch->pass.samples > 1) continue;
    const Point inside = Projection(frame, patch->pass.frame())(point);
    if (!holds(patch->area, inside)) continue;
    return patch->field->at(static_cast<int>(inside.x) - patch->area.left,
                            static_cast<int>(inside.y) - patch->area.top);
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
    if (patch.pass.quality < least || patch.pass.quality == Quality::Smooth) continue;
    if (std::exchange(judged, patch.pass.scene.get()) != patch.pass.scene.get()) {
      same = sameOrbits(*judged, scene);
    }
    const std::optional<Rect> cover = same ? alignedCover(patch, frameOf(scene)) : std::nullopt;
    if (cover) areas = without(areas, *cover);
  }
  return joined(std::move(areas));
}

std::vector<Rect> Canvas::coarserThan(const Pass& pass, std::vector<Rect> tiles) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<Projection, Rect>> fine;
  for (const Patch& patch : patches_) {
    if (blurOf(patch, pass.window()) > leastGain * pass.divisor) continue;
    fine.emplace_back(Projection(pass.frame(), patch.pass.frame()), patch.area);
  }
  std::erase_if(tiles, [&](const Rect& tile) {
    constexpr int steps = 4;
    for (int row = 0; row <= steps; ++row) {
      for (int column = 0; column <= steps; ++column) {
        const Point point{tile.left + 0.5 + (tile.width - 1.0) * column / steps,
                          tile.top + 0.5 + (tile.height - 1.0) * row / steps};
        const auto shows = [&](const auto& patch) { return holds(patch.second, patch.first(point)); };
        if (std::ranges::none_of(fine, shows)) return false;
      }
    }
    return true;
  });
  return tiles;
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

bool Canvas::insert(const Pass& pass, std::vector<Patch> patches, const std::stop_token& stop) {
  if (stop.stop_requested()) throw interruption();
  const bool overtaken = std::ranges::any_of(patches_, [&](const Patch& patch) {
    return patch.whole && patch.pass.request == pass.request && patch.pass.quality > pass.quality;
  });
  if (overtaken) return false;
  std::ranges::move(patches, std::back_inserter(patches_));
  stack(patches_, pass.window());
  return true;
}

void Canvas::add(std::vector<Patch> patches, const std::stop_token& stop) {
  const Pass pass = patches.front().pass;
  const std::lock_guard lock(mutex_);
  insert(pass, std::move(patches), stop);
}

void Canvas::finish(const Pass& pass, std::vector<Patch> patches, bool whole, const std::stop_token& stop) {
  std::vector<Patch> outdone;  // Freed once the lock is released.
  const std::lock_guard lock(mutex_);
  if (!insert(pass, std::move(patches), stop)) return;
  std::ranges::reverse(patches_);
  double layers = 0;
  for (Patch& patch : std::exchange(patches_, {})) {
    if (whole && patch.pass.request == pass.request && patch.pass.quality == pass.quality) patch.whole = true;
    (isOutdone(patch, pass, whole, layers) ? outdone : patches_).push_back(std::move(patch));
  }
  std::ranges::reverse(patches_);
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
