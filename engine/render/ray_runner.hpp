#pragma once

#include "engine/render/tile_runner.hpp"

namespace lyapunov {

/// Takes tiles of a volume's rays to their ends. A slice gives each ray some whole orbits, or part of one.
class RayRunner final : public TileRunner {
 public:
  using TileRunner::TileRunner;

  TileWish wish(std::int64_t sharePixels, bool alone) const override;
  bool run(const Tile& tile, const SliceDone& sliceDone) override;
  void read(const Tile& tile) override;
  RayCounts counts() const override { return counts_; }

 private:
  /// False if it was abandoned.
  bool march(Worker& worker, Form form, Rect area, bool retry, const SliceDone& sliceDone);
  /// After a retry, it takes only the rays that had been refused. Says whether any are now.
  bool collect(Worker& worker, Rect area, bool retry);
  Launch launchFor(Rect area) const;

  std::vector<float> samples_;
  std::vector<float> plane_;
  std::vector<float> orbits_;  ///< As RAY_ORBITS has them.
  double seconds_ = 0;         ///< That the tile has taken.
  std::int64_t credited_ = 0;  ///< Of the job's iterations, as the tile's progress.
  RayCounts counts_;
};

}  // namespace lyapunov
