#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "engine/render/sink.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// Rows of the region, from the time that their first tile is handed out until they are committed.
struct OpenRows {
  Rect area;
  std::unique_ptr<float[]> exponents;
  std::int64_t missingPixels = 0;
};

struct Tile {
  Rect area;
  std::shared_ptr<OpenRows> rows;

  float* exponents() const {
    return rows->exponents.get() + std::int64_t{area.top - rows->area.top} * pitch() +
           (area.left - rows->area.left);
  }
  int pitch() const { return rows->area.width; }
};

/// A finished, full-width tile on its way to the sinks.
struct Delivery {
  Tile tile;

  Band band() const { return {tile.area, {tile.exponents(), static_cast<std::size_t>(tile.area.pixels())}}; }
};

struct TileWish {
  std::int64_t pixels = 1;
  int blockRows = 1;
};

/// Cuts a region into tiles as devices ask for them, each to the asker's size, and puts the results back in
/// order. Any thread may use it.
class TileQueue {
 public:
  struct Closed {};
  using Task = std::variant<Closed, Tile, Delivery>;

  /// The heights of deliveries, but for the last, are multiples of `rowMultiple`.
  TileQueue(Rect region, int rowMultiple);

  /// Waits for a task of a kind that the caller takes on. Deliveries come first, as they free memory.
  Task next(std::optional<TileWish> wish, bool delivers);
  void finish(const Tile& tile);
  /// For another device to do.
  void giveBack(const Tile& tile);
  /// Runs these commits, and any that waited for them, once all rows above are committed.
  void commit(const Delivery& delivery, std::vector<Sink::Commit> commits);
  /// Ends the work early: every `next` gives Closed.
  void close();

  std::int64_t unclaimedPixels() const;

 private:
  struct Pending {
    Delivery delivery;
    std::vector<Sink::Commit> commits;
  };

  bool canOpenRows() const;
  void openRows(const TileWish& wish);
  Tile cut(const TileWish& wish);

  const Rect region_;
  const int rowMultiple_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int openedTo_;     ///< The first row that is not open yet.
  int committedTo_;  ///< The first row that is not committed yet.
  bool committing_ = false;
  bool closed_ = false;
  std::list<Tile> unclaimed_;
  std::deque<Delivery> deliveries_;
  std::map<int, Pending> pending_;
};

}  // namespace lyapunov
