#include "app/explorer/model/thumbnails.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/explorer/model/navigation.hpp"
#include "app/explorer/model/scenes.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/look.hpp"
#include "engine/scene/volume.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov::explorer {
namespace {

constexpr int thumbnailSamples = 2;
constexpr std::size_t mostThumbnailsKept = 200;
/// A fraction of a second's work. A deep scene's thumbnail has fewer samples, and never fewer iterations.
constexpr double mostThumbnailSteps = 1e9;

/// Roughly, and in steps of the logistic map.
double orbitsOfRay(const Scene& scene) {
  return scene.volume.steps / 4.0 * (1 + static_cast<double>(scene.formula.size()) / 10);
}

Scene miniature(const Scene& scene, Size size) {
  const double sides =
      std::sqrt(mostThumbnailSteps / static_cast<double>(size.pixels()) /
                static_cast<double>(scene.iterations) / (isVolume(scene) ? orbitsOfRay(scene) : 1));
  Scene small = atSize(scene, size, sides >= thumbnailSamples ? thumbnailSamples : 1);
  constexpr double coarsest = 8;
  if (sides >= 1) return small;
  const Frame coarse = coarsened(frameOf(small), static_cast<int>(std::min(coarsest, std::round(1 / sides))));
  if (!isVolume(scene)) small.view = coarse.view;
  small.size = coarse.size;
  return small;
}

}  // namespace

std::shared_ptr<const Image> Thumbnails::want(const std::string& name, const Scene& scene, Size size,
                                              bool urgent) {
  Entry& entry = entries_[name];
  if (scene != entry.wanted || size != entry.size) {
    if (size != entry.size || !sameField(scene, entry.wanted) || scene.survey != entry.wanted.survey ||
        isVolume(scene)) {
      entry.field.reset();
    }
    entry.wanted = scene;
    entry.size = size;
    entry.queued = entry.current = false;
  }
  entry.lastWanted = frame_;
  entry.order = urgent ? 0 : ++asked_;
  return entry.image;
}

void Thumbnails::update(bool mayRender) {
  const std::uint64_t frame = frame_++;
  if (entries_.size() > mostThumbnailsKept) {
    std::erase_if(entries_, [&](const auto& named) { return named.second.lastWanted != frame; });
  }
  const auto isDue = [&](const Entry& entry) {
    return mayRender && entry.lastWanted == frame && !entry.current;
  };
  const bool asPlanned = std::all_of(entries_.begin(), entries_.end(), [&](const auto& named) {
    return isDue(named.second) == named.second.queued;
  });
  if (asPlanned) return;

  std::vector<std::pair<std::string, Entry>> due;
  for (auto& [name, entry] : entries_) {
    entry.queued = isDue(entry);
    if (entry.queued) due.emplace_back(name, entry);
  }
  std::sort(due.begin(), due.end(),
            [](const auto& first, const auto& second) { return first.second.order < second.second.order; });
  worker_.submit([this, due = std::move(due)](const std::stop_token& stop) {
    for (const auto& [name, entry] : due) draw(name, entry, stop);
  });
}

void Thumbnails::draw(const std::string& name, Entry entry, const std::stop_token& stop) {
  try {
    if (stop.stop_requested()) return;
    if (!entry.field) {
      entry.drawn = miniature(surveyed(entry.wanted, crews_.cpu(Precision::F64), stop), entry.size);
      entry.field = std::make_shared<Field>(
          renderField(makeJob(entry.drawn), crews_.cpu(entry.drawn.precision), {.stop = stop}).field);
    }
    Scene scene = entry.drawn;
    scene.palette = withNumbersOf(entry.wanted, entry.drawn).palette;
    scene.lighting = entry.wanted.lighting;
    entry.image =
        std::make_shared<Image>(colourerOf(scene).colour(*entry.field, scene.samples, PixelFormat::Rgba8));
  } catch (const std::exception&) {
    // It stays empty. Whoever goes to the scene is told what is wrong with it.
    if (stop.stop_requested()) return;
    entry.image.reset();
  }
  mailbox_.post([this, name, entry = std::move(entry)] {
    const auto kept = entries_.find(name);
    if (kept == entries_.end() || kept->second.wanted != entry.wanted || kept->second.size != entry.size)
      return;
    kept->second.drawn = entry.drawn;
    kept->second.field = entry.field;
    kept->second.image = entry.image;
    kept->second.current = true;
    kept->second.queued = false;
  });
}

}  // namespace lyapunov::explorer
