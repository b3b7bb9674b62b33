#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>

#include "engine/numerics/tables.hpp"
#include "engine/render/covered_time.hpp"
#include "engine/render/device.hpp"
#include "engine/render/phase_clock.hpp"
#include "engine/render/tile_queue.hpp"

namespace lyapunov {

/// Takes tiles through their forms and slices on one of a device's workers, and learns how fast it is.
class TileRunner {
 public:
  /// Called after each slice with the iterations that it added to the picture. False abandons the tile.
  using SliceDone = std::function<bool(std::int64_t iterations)>;

  TileRunner(Device& device, const Job& job, const Tables& tables, PhaseClock& clock,
             CoveredTime& kernelTime);
  virtual ~TileRunner() { releaseWorker(); }
  TileRunner(const TileRunner&) = delete;
  TileRunner& operator=(const TileRunner&) = delete;

  /// The tile to ask for, given this worker's fair share of what is left.
  virtual TileWish wish(std::int64_t sharePixels, bool alone) const;
  /// Computes the tile on the device. False if it was abandoned.
  virtual bool run(const Tile& tile, const SliceDone& sliceDone);
  /// Fills in its exponents.
  virtual void read(const Tile& tile);
  /// Of that tile, in a volume.
  virtual RayCounts counts() const { return {}; }
  /// Those of a tile of one row, from the processor.
  void read(std::span<double> exponents) { worker_->readDoubles(exponents.data(), exponents.size()); }
  /// Gives its worker back to the device, until the next tile.
  void releaseWorker();
  /// Of the last slice, by the device's own timestamps, or 0.
  double kernelSeconds() const { return kernelSeconds_; }
  /// Makes first slices this many times shorter than the device's pace would allow.
  void setCaution(double factor) { caution_ = factor; }

 protected:
  struct TimedSlice {
    bool refused;
    double seconds;
  };

  /// A worker that throws is dropped by the caller, and never goes back to its device.
  std::unique_ptr<Worker> takeWorker();
  Form firstForm(Rect area) const;
  void begin(Worker& worker, Form form, Rect area);
  double mostSliceSteps(Form form) const;
  TimedSlice timedSlice(Worker& worker, const Launch& launch);

  Device& device_;
  const Job& job_;
  const Tables& tables_;
  PhaseClock& clock_;
  CoveredTime& kernelTime_;
  const Launch plan_;
  const Appetite appetite_;
  const std::int64_t mostSlicedPixels_;  ///< Those whose state fits the device.
  const std::shared_ptr<Device::Record> record_;
  double kernelSeconds_ = 0;
  double caution_ = 1;
  double pace_;  ///< Iterations per second in a tile's first slice, waiting for other workers included.
  std::unique_ptr<Worker> worker_;

 private:
  enum class PassEnd { Finished, Refused, Abandoned };
  PassEnd runPass(Worker& worker, Form form, Rect area, bool retry, const SliceDone& sliceDone);
  void learnPace(double iterations, double seconds);
  bool onProcessor() const { return appetite_.tilesInFlight == 0; }

  Table rows_;                          ///< The last one made, which the tiles beside it share.
  std::tuple<Form, int, int> rowsFor_;  ///< Its form, top and height.
};

}  // namespace lyapunov
