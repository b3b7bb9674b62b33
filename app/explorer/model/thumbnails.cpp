#include "app/explorer/model/thumbnails.hpp"

#include <algorithm>
#include <vector>

#include "app/explorer/model/scenes.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov::explorer {
namespace {

constexpr int thumbnailSamples = 2;
constexpr std::size_t mostThumbnailsKept = 200;

}  // namespace

std::shared_ptr<const Image> Thumbnails::want(const std::string& name, const Scene& scene, Size size) {
  Entry& entry = entries_[name];
  Scene wanted = atSize(drafted(scene), size, thumbnailSamples);
  if (wanted != entry.wanted) {
    if (!sameField(wanted, entry.wanted)) entry.field.reset();
    entry.wanted = std::move(wanted);
    entry.queued = entry.current = false;
  }
  entry.lastWanted = frame_;
  entry.order = ++asked_;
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
  const Scene& scene = entry.wanted;
  try {
    if (stop.stop_requested()) return;
    if (!entry.field) {
      entry.field = std::make_shared<Field>(
          renderField(makeJob(scene), crews_.cpu(scene.precision), {.stop = stop}).field);
    }
    entry.image =
        std::make_shared<Image>(colourerOf(scene).colour(*entry.field, scene.samples, PixelFormat::Rgba8));
  } catch (const std::exception&) {
    // It stays empty. Whoever goes to the scene is told what is wrong with it.
    if (stop.stop_requested()) return;
    entry.image.reset();
  }
  mailbox_.post([this, name, entry = std::move(entry)] {
    const auto kept = entries_.find(name);
    if (kept == entries_.end() || kept->second.wanted != entry.wanted) return;
    kept->second.field = entry.field;
    kept->second.image = entry.image;
    kept->second.current = true;
    kept->second.queued = false;
  });
}

}  // namespace lyapunov::explorer
