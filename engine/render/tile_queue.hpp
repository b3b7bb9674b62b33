#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <list>
#include <memory>
#include <optional>

#include "engine/render/ordered_queue.hpp"

namespace lyapunov {

/// Rows of the region, from the time that their first tile is handed out until they are committed.
struct OpenRows {
  Rect area;
  std::unique_ptr<float[]> exponents;
  std::atomic<std::int64_t> missingPixels = 0;
};

struct Tile {
  Rect area;
  std::shared_ptr<OpenRows> rows;

  float* exponents() const {
    return rows->exponents.get() + std::int64_t{area.top - rows->area.top} * pitch() +
           (area.left - rows->area.left);
  }
  /// Then it is as wide as the region, and on its way to the sinks.
  bool finished() const { return rows->missingPixels == 0; }
  int pitch() const { return rows->area.width; }
};

struct TileWish {
  std::int64_t pixels = 1;
  int blockRows = 1;
};

/// Cuts a region's rows into tiles as devices ask for them, each to the asker's size.
class TileQueue : public OrderedQueue {
 public:
  /// The heights of deliveries, but for the last, are multiples of `rowMultiple`.
  TileQueue(Rect region, int rowMultiple, const RenderOptions& options);
  using OrderedQueue::close;

  /// A tile to compute or a finished one to deliver, as the caller takes on. If there is none, it waits for a
  /// change. Deliveries go first: they free memory.
  std::optional<Tile> next(std::optional<TileWish> wish, bool delivers, double waitSeconds);
  void finish(const Tile& tile);
  /// For another device to do.
  void giveBack(const Tile& tile);
  /// Runs this commit, and any that waited for it, once all rows above are committed.
  void commit(const Tile& delivery, Sink::Commit commit);

  std::int64_t unclaimedPixels() const;

 private:
  std::optional<Tile> claim(const TileWish& wish, bool takesCrumbs);
  void openRows(const TileWish& wish);
  Tile cut(const TileWish& wish);

  const Rect region_;
  const int rowMultiple_;
  std::list<Tile> unclaimed_;
  std::deque<Tile> deliveries_;
};

}  // namespace lyapunov
