#include "engine/render/tile_queue.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/large_array.hpp"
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

int meanWidthOf(const Job& job, Rect region) {
  return static_cast<int>(pixelsToCompute(job, region) / region.height);
}

template <class Test>
bool anyClaim(const Tile& tile, Test test) {
  for (const Claim* claim = tile.claim.get(); claim != nullptr; claim = claim->parent.get()) {
    if (test(*claim)) return true;
  }
  return false;
}

bool isHeld(const Tile& tile) {
  return anyClaim(tile, [](const Claim& claim) { return claim.holder != nullptr; });
}

bool isHeldBy(const Tile& tile, const Device* device) {
  return anyClaim(tile, [&](const Claim& claim) { return claim.holder == device; });
}

bool isFinished(const Tile& tile) {
  return anyClaim(tile, [](const Claim& claim) { return claim.missingPixels == 0; });
}

}  // namespace

std::int64_t pixelsToCompute(const Job& job, Rect region) {
  std::int64_t pixels = 0;
  for (const Rect& block : job.blocks()) pixels += block.pixels();
  return job.blocks().empty() ? region.pixels() : pixels;
}

TileQueue::TileQueue(const Job& job, Rect region, int rowMultiple, const RenderOptions& options)
    : OrderedQueue(region.height, divideUp(lookAheadPixels / job.channels(), meanWidthOf(job, region)),
                   options),
      region_(region),
      meanWidth_(meanWidthOf(job, region)),
      blocks_(job.blocks()),
      rowMultiple_(rowMultiple),
      overlap_(job.rimmed ? 2 : 0),
      channels_(job.channels()),
      iterations_(job.iterations) {}

void TileQueue::openRows(const TileWish& wish) {
  const int wholeBlocks = std::lcm(rowMultiple_, wish.blockRows);
  const int multiple =
      std::int64_t{wholeBlocks} * region_.width <= lookAheadPixels / 2 ? wholeBlocks : rowMultiple_;
  const int borrowed = unclaimed() < units_ ? overlap_ : 0;
  const int own = overlap_ - borrowed;
  const int height = own + rowsFor(wish.pixels, region_.width, multiple, unclaimed() - own);
  Rect area{region_.left, region_.top + units_ - unclaimed(), region_.width, height};
  if (!blocks_.empty()) area = std::exchange(blocks_, blocks_.subspan(1)).front();
  claimUnits(area.height);
  auto rows = std::make_shared<OpenRows>();
  rows->area = area;
  rows->borrowed = borrowed;
  rows->channels = channels_;
  rows->exponents = largeArray<float>(Size{area.width, area.height + borrowed}.pixels() * channels_);
  if (overlap_ > 0) undelivered_.push_back(rows);
  unfinished_.push_front(
      {area, std::move(rows), std::make_shared<Claim>(Claim{.missingPixels = area.pixels()})});
}

void TileQueue::deliver(const std::shared_ptr<OpenRows>& rows) {
  const Rect& area = rows->area;
  const int end = area.top + area.height - overlap_;
  for (int top = area.top - rows->borrowed; top < end;) {
    const int height = rowsFor(deliveryPixels, area.width, rowMultiple_, end - top);
    deliveries_.push_back({{area.left, top, area.width, height + overlap_}, rows});
    top += height;
  }
}

void TileQueue::deliverInOrder() {
  for (; !undelivered_.empty() && undelivered_.front()->finished; undelivered_.pop_front()) {
    const OpenRows& rows = *undelivered_.front();
    std::ranges::copy(lastRows_, rows.exponents.get());
    const float* end =
        rows.exponents.get() + Size{rows.area.width, rows.area.height + rows.borrowed}.pixels();
    lastRows_.assign(end - Size{rows.area.width, overlap_}.pixels(), end);
    deliver(undelivered_.front());
  }
}

Tile TileQueue::cut(const TileWish& wish) {
  Tile tile = std::move(unfinished_.front());
  unfinished_.pop_front();
  Rect& area = tile.area;
  const int mostColumns = std::min<int>(wish.mostColumns, longestTileSide);
  const int height = rowsFor(wish.pixels, std::min(area.width, mostColumns), wish.blockRows, area.height);
  if (area.height - height >= wish.blockRows) {
    unfinished_.push_front(
        {{area.left, area.top + height, area.width, area.height - height}, tile.rows, tile.claim});
    area.height = height;
  }
  const std::int64_t widest = std::clamp<std::int64_t>(wish.pixels / area.height, STRIP, mostColumns);
  const int parts = divideUp(area.width, static_cast<int>(widest) / STRIP * STRIP);
  const int width = roundUp(divideUp(area.width, parts), STRIP);
  if (width < area.width) {
    unfinished_.push_front(
        {{area.left + width, area.top, area.width - width, area.height}, tile.rows, tile.claim});
    area.width = width;
  }
  tile.claim = std::make_shared<Claim>(Claim{tile.claim, area.pixels(), wish.device, isHeld(tile)});
  unfinished_.push_front(tile);
  return tile;
}

std::optional<Tile> TileQueue::claim(const TileWish& wish, bool takesCrumbs) {
  // The oldest rows hold up the sinks, so they go first, unless a GPU would get a processor's crumbs.
  enum class Choice { Worthwhile, Crumb, Race, None };
  const auto choiceOf = [&](const Tile& tile) {
    if (isHeld(tile)) return wish.leftoversOnly || isHeldBy(tile, wish.device) ? Choice::None : Choice::Race;
    return takesCrumbs || tile.area.pixels() * 16 >= wish.pixels ? Choice::Worthwhile : Choice::Crumb;
  };
  const auto best = std::ranges::min_element(
      unfinished_, {}, [&](const Tile& tile) { return std::pair(choiceOf(tile), tile.area.top); });
  const Choice choice = best == unfinished_.end() ? Choice::None : choiceOf(*best);
  if (choice != Choice::Worthwhile && !wish.leftoversOnly && unclaimed() > 0 && room() > 0) {
    openRows(wish);
  } else if (choice != Choice::None) {
    unfinished_.splice(unfinished_.begin(), unfinished_, best);
  } else {
    return std::nullopt;
  }
  return cut(wish);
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

double TileQueue::rowsIn(const Tile& tile, std::int64_t pixels, std::int64_t steps) const {
  return static_cast<double>(pixels) / tile.pitch() *
         (static_cast<double>(steps) / static_cast<double>(iterations_));
}

bool TileQueue::credit(const Tile& tile, std::int64_t iterations) {
  Lock lock(mutex_);
  if (over() || isFinished(tile)) return false;
  const std::int64_t steps = tile.claim->racing ? 0 : iterations / tile.area.pixels();
  tile.claim->steps += steps;
  const double rows = rowsIn(tile, tile.claim->missingPixels, steps);
  lock.unlock();
  advance(rows);
  return !over();
}

void TileQueue::finish(const Tile& tile, std::atomic<std::int64_t>& count,
                       const std::function<void()>& write) {
  // Only the holder of this lock finishes any of these rows, so nothing is written to rows that are
  // delivered.
  const std::scoped_lock writing(tile.rows->writing);
  if (isFinished(tile)) return;
  write();

  Lock lock(mutex_);
  const std::int64_t pixels = tile.claim->missingPixels;
  count += pixels;
  std::int64_t uncounted = iterations_;
  bool rowsFinished = false;
  for (Claim* claim = tile.claim.get(); claim != nullptr; claim = claim->parent.get()) {
    uncounted -= claim->steps;
    claim->missingPixels -= pixels;
    rowsFinished = claim->missingPixels == 0;
  }
  std::erase_if(unfinished_, isFinished);
  tile.rows->finished = rowsFinished;
  if (rowsFinished) overlap_ > 0 ? deliverInOrder() : deliver(tile.rows);
  lock.unlock();
  if (rowsFinished) changed_.notify_all();
  if (uncounted > 0) advance(rowsIn(tile, pixels, uncounted));
}

void TileQueue::giveBack(const Tile& tile) {
  Lock lock(mutex_);
  tile.claim->holder = nullptr;
  const double rows =
      rowsIn(tile, isFinished(tile) ? 0 : tile.claim->missingPixels, std::exchange(tile.claim->steps, 0));
  lock.unlock();
  changed_.notify_all();
  advance(-rows);
}

void TileQueue::commit(const Tile& delivery, Sink::Commit commit) {
  Lock lock(mutex_);
  const int first = delivery.area.top - region_.top;
  const int repeated = first > 0 ? overlap_ : 0;
  addCommit(first + repeated, delivery.area.height - repeated, std::move(commit));
  commitInOrder(lock);
}

std::int64_t TileQueue::pixelsLeftFor(const Device* device) const {
  const Lock lock(mutex_);
  std::int64_t free = std::int64_t{unclaimed()} * meanWidth_;
  std::int64_t held = 0;
  for (const Tile& tile : unfinished_) {
    if (!isHeldBy(tile, device)) (isHeld(tile) ? held : free) += tile.area.pixels();
  }
  return free > 0 ? free : held;
}

}  // namespace lyapunov
