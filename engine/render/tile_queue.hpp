#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <list>
#include <memory>
#include <optional>

#include "engine/render/ordered_queue.hpp"

namespace lyapunov {

class Device;

/// Rows of the region, from the time that their first tile is handed out until they are committed.
struct OpenRows {
  Rect area;
  int borrowed = 0;  ///< The rows of the run above that `exponents` begins with.
  int channels = 1;  ///< Numbers for each pixel.
  bool finished = false;
  std::unique_ptr<float[]> exponents;
  std::mutex writing;  ///< Devices that race hold tiles that overlap.
};

/// Pixels that were handed out, within those of its parent. The outermost is a run of open rows.
struct Claim {
  std::shared_ptr<Claim> parent;
  std::int64_t missingPixels = 0;
  const Device* holder = nullptr;  ///< Null once it is given back.
  bool racing = false;             ///< Another device held its pixels already.
  std::int64_t steps = 0;          ///< Of each pixel, that count as progress.
};

struct Tile {
  Rect area;
  std::shared_ptr<OpenRows> rows;
  std::shared_ptr<Claim> claim;  ///< Null for a finished band on its way to the sinks.

  float* exponents() const {
    return rows->exponents.get() +
           rows->channels * (std::int64_t{area.top - rows->area.top + rows->borrowed} * pitch() +
                             (area.left - rows->area.left));
  }
  int pitch() const { return rows->area.width; }
};

struct TileWish {
  std::int64_t pixels = 1;
  int blockRows = 1;
  int mostColumns = std::numeric_limits<int>::max();  ///< At least STRIP.
  const Device* device = nullptr;
  bool leftoversOnly = false;  ///< It opens no rows, and races nobody.
};

/// Those of the job's blocks, if it has any.
std::int64_t pixelsToCompute(const Job& job, Rect region);

/// Cuts a region's rows into tiles as devices ask for them, each to the asker's size. A device that
/// finds nothing new races the others for their unfinished tiles, so the slowest holds up nothing.
class TileQueue : public OrderedQueue {
 public:
  /// The heights of deliveries, but for the last, are multiples of `rowMultiple`. If the job is rimmed, each
  /// has two rows more, which the next begins with.
  TileQueue(const Job& job, Rect region, int rowMultiple, const RenderOptions& options);
  using OrderedQueue::close;

  /// A tile to compute or a finished one to deliver, as the caller takes on. If there is none, it waits for a
  /// change. Deliveries go first: they free memory.
  std::optional<Tile> next(std::optional<TileWish> wish, bool delivers, double waitSeconds);
  /// Counts a slice's iterations as progress. False if the tile is no longer wanted.
  bool credit(const Tile& tile, std::int64_t iterations);
  /// Calls `write`, unless others have finished the tile. Those of its pixels that they had not go into
  /// `count`.
  void finish(const Tile& tile, std::atomic<std::int64_t>& count, const std::function<void()>& write);
  /// For another device to do.
  void giveBack(const Tile& tile);
  /// Runs this commit, and any that waited for it, once all rows above are committed.
  void commit(const Tile& delivery, Sink::Commit commit);

  /// Those that nobody holds or, if there are none, those that the device can race for.
  std::int64_t pixelsLeftFor(const Device* device) const;

 private:
  std::optional<Tile> claim(const TileWish& wish, bool takesCrumbs);
  void openRows(const TileWish& wish);
  void deliver(const std::shared_ptr<OpenRows>& rows);
  void deliverInOrder();
  Tile cut(const TileWish& wish);
  double rowsIn(const Tile& tile, std::int64_t pixels, std::int64_t steps) const;

  const Rect region_;
  const int meanWidth_;
  std::span<const Rect> blocks_;  ///< Those of the job that are not open yet.
  const int rowMultiple_;
  const int overlap_;
  const int channels_;
  const std::int64_t iterations_;
  /// Every unfinished pixel of the open rows, once, under its innermost claim.
  std::list<Tile> unfinished_;
  std::deque<Tile> deliveries_;
  std::deque<std::shared_ptr<OpenRows>> undelivered_;  ///< With an overlap, runs wait for those above them.
  std::vector<float> lastRows_;                        ///< Of those delivered, for the next run to borrow.
};

}  // namespace lyapunov
