#include "engine/render/tile_queue.hpp"

#include <algorithm>
#include <numeric>

#include "engine/numerics/launch.hpp"

namespace lyapunov {
namespace {

/// No rows are opened while this many pixels, 64 MB of them, wait to be committed.
constexpr int lookAheadPixels = 1 << 24;
/// A GPU's rows reach the sinks in bands of about this size, to stay in cache and spread over the cores.
constexpr std::int64_t deliveryPixels = 1 << 16;
/// Keeps a tile's tables (up to 8 KB a row or column) and work groups within what every device guarantees.
constexpr std::int64_t longestTileSide = 8192;

int rowsFor(std::int64_t pixels, int width, int multiple, int available) {
  const std::int64_t rows = std::min(pixels / width, longestTileSide);
  return static_cast<int>(
      std::min<std::int64_t>(std::max<std::int64_t>(rows / multiple, 1) * multiple, available));
}

}  // namespace

TileQueue::TileQueue(Rect region, int rowMultiple, const RenderOptions& options)
    : OrderedQueue(region.height, divideUp(lookAheadPixels, region.width), options),
      region_(region),
      rowMultiple_(rowMultiple) {}

void TileQueue::openRows(const TileWish& wish) {
  const int wholeBlocks = std::lcm(rowMultiple_, wish.blockRows);
  const int multiple =
      std::int64_t{wholeBlocks} * region_.width <= lookAheadPixels / 2 ? wholeBlocks : rowMultiple_;
  const int height = rowsFor(wish.pixels, region_.width, multiple, unclaimed());
  const Rect area{region_.left, region_.top + claimUnits(height), region_.width, height};
  auto rows = std::make_shared<OpenRows>();
  rows->area = area;
  rows->exponents = std::make_unique_for_overwrite<float[]>(area.pixels());
  rows->missingPixels = area.pixels();
  unclaimed_.push_front({area, std::move(rows)});
}

Tile TileQueue::cut(const TileWish& wish) {
  Tile tile = std::move(unclaimed_.front());
  unclaimed_.pop_front();
  Rect& area = tile.area;
  const int height =
      rowsFor(wish.pixels, std::min<int>(area.width, longestTileSide), wish.blockRows, area.height);
  if (area.height - height >= wish.blockRows) {
    unclaimed_.push_front({{area.left, area.top + height, area.width, area.height - height}, tile.rows});
    area.height = height;
  }
  const std::int64_t widest = std::clamp<std::int64_t>(wish.pixels / area.height, STRIP, longestTileSide);
  const int parts = divideUp(area.width, static_cast<int>(widest) / STRIP * STRIP);
  const int width = roundUp(divideUp(area.width, parts), STRIP);
  if (width < area.width) {
    unclaimed_.push_front({{area.left + width, area.top, area.width - width, area.height}, tile.rows});
    area.width = width;
  }
  return tile;
}

std::optional<Tile> TileQueue::claim(const TileWish& wish, bool takesCrumbs) {
  // The oldest rows hold up the sinks, so they go first, unless a GPU would get a processor's crumbs.
  const auto worthwhile = std::ranges::find_if(
      unclaimed_, [&](const Tile& tile) { return tile.area.pixels() * 16 >= wish.pixels || takesCrumbs; });
  if (worthwhile != unclaimed_.end()) {
    unclaimed_.splice(unclaimed_.begin(), unclaimed_, worthwhile);
  } else if (unclaimed() > 0 && room() > 0) {
    openRows(wish);
  }
  return unclaimed_.empty() ? std::nullopt : std::optional(cut(wish));
}

std::optional<Tile> TileQueue::next(std::optional<TileWish> wish, bool delivers, double waitSeconds) {
  Lock lock(mutex_);
  if (over()) return std::nullopt;
  if (delivers && !deliveries_.empty()) {
    Tile delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    return delivery;
  }
  if (std::optional<Tile> tile = wish ? claim(*wish, delivers) : std::nullopt) return tile;
  if (waitSeconds > 0) changed_.wait_for(lock, std::chrono::duration<double>(waitSeconds));
  return std::nullopt;
}

void TileQueue::finish(const Tile& tile) {
  const std::scoped_lock lock(mutex_);
  tile.rows->missingPixels -= tile.area.pixels();
  if (tile.rows->missingPixels > 0) return;
  for (Rect rest = tile.rows->area; rest.height > 0;) {
    const int height = rowsFor(deliveryPixels, rest.width, rowMultiple_, rest.height);
    deliveries_.push_back({{rest.left, rest.top, rest.width, height}, tile.rows});
    rest.top += height;
    rest.height -= height;
  }
  changed_.notify_all();
}

void TileQueue::giveBack(const Tile& tile) {
  const std::scoped_lock lock(mutex_);
  unclaimed_.push_front(tile);
  changed_.notify_all();
}

void TileQueue::commit(const Tile& delivery, Sink::Commit commit) {
  Lock lock(mutex_);
  addCommit(delivery.area.top - region_.top, delivery.area.height, std::move(commit));
  commitInOrder(lock);
}

std::int64_t TileQueue::unclaimedPixels() const {
  const std::scoped_lock lock(mutex_);
  std::int64_t pixels = std::int64_t{unclaimed()} * region_.width;
  for (const Tile& tile : unclaimed_) pixels += tile.area.pixels();
  return pixels;
}

}  // namespace lyapunov
