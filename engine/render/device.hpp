#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/numerics/launch.hpp"
#include "engine/numerics/tables.hpp"
#include "engine/render/device_info.hpp"
#include "engine/render/speedometer.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// How a device likes its work cut.
struct Appetite {
  /// Tiles in flight, each with a thread that waits for it. 0: the render's own threads do the computing.
  int tilesInFlight = 0;
  int blockRows = 1;                     ///< Tiles waste least when their height is a multiple of this.
  std::int64_t fillPixels = 1;           ///< The smallest tile that keeps the device busy.
  std::int64_t mostPixels = 1;           ///< In a tile.
  double slicedShare = 0.25;             ///< Of that, where state is carried between slices.
  double mostSliceSteps = 1e9;           ///< An interpreted step counts for a third of its instructions.
  int mostCompiledOperations = 1 << 30;  ///< A longer formula is interpreted.
  int mostUnrolledOperations = 0;        ///< In a formula's lap.
  double sliceSeconds = 0;
  double firstPace = 0;  ///< A safe guess at one worker's iterations per second, until it is measured.
};

/// Of all the renders that use one device of a driver's. Each needs a worker, whose buffers are slow to make.
inline constexpr int mostTilesOnDriver = 12;

/// For a driver's device, GPU or not.
Appetite driverAppetite(const DeviceInfo& info, std::int64_t mostBufferBytes);

/// Seconds on a clock of the device's own.
struct Interval {
  double begin = 0;
  double end = 0;
};

struct SliceResult {
  bool refused = false;  ///< The slice has left pixels for the next form.
  std::optional<Interval> kernelTime;
};

/// Holds one tile on a device. One thread uses it at a time, and every call returns when its work is done.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Makes the program current, building its kernel if the device does not have it yet.
  virtual void prepare(const Program& program) = 0;
  /// Begins a pass over a tile. The exponents stay, so that a pass can retry what the last one refused.
  virtual void start(Size size, const Table& rows, const Table& columns) = 0;
  virtual SliceResult advance(const Launch& launch) = 0;
  /// `pitch` is the distance between rows at `exponents`, in floats.
  virtual void read(float* exponents, std::size_t pitch) = 0;
  /// The same without rounding, which only the processor's workers can do.
  virtual void readDoubles(double* exponents, std::size_t pitch);
};

/// For Worker::read. Pitches are in floats.
void copyRows(const float* from, std::size_t fromPitch, Size size, float* to, std::size_t toPitch);

struct TimedField {
  Field field;
  double seconds = 0;
};
/// Runs a job, whose sides are multiples of GROUP_SIDE, in one launch.
using TextbookKernel = std::function<TimedField(const Job&)>;

/// Something that runs the kernels. Any thread may use it.
class Device {
 public:
  virtual ~Device() = default;

  const DeviceInfo& info() const { return info_; }
  virtual Appetite appetite() const = 0;
  /// The benchmark's baseline on this device, from TextbookLoop::step. Empty if the backend has none.
  virtual TextbookKernel textbookKernel(std::string_view /*step*/, Precision /*precision*/) const {
    return {};
  }

  /// An idle worker, or a new one. Give back a sound one, so that its buffers serve the next render.
  std::unique_ptr<Worker> borrowWorker();
  void returnWorker(std::unique_ptr<Worker> worker);

  /// What the device's renders have shown of one program.
  struct Record {
    std::atomic<double> pace = 0;  ///< A worker's iterations per second, which sizes its tiles. 0 if unknown.
    Speedometer speedometer;
  };
  std::shared_ptr<Record> recordOf(const Job& job);
  /// Hold it until a program's first slice has run: some drivers build only then. Renders that are stopped
  /// while they wait for it then leave no builds queued in the driver.
  std::unique_lock<std::mutex> buildTurn() { return std::unique_lock(building_); }
  /// Waits until the device has room for another tile, which is taken while the result lasts.
  std::shared_ptr<void> tileTurn();

 protected:
  explicit Device(DeviceInfo info) : info_(std::move(info)) {}

 private:
  /// The worker must not refer to this object, which it outlives by a moment.
  virtual std::unique_ptr<Worker> makeWorker() = 0;

  DeviceInfo info_;
  std::mutex building_;
  std::mutex mutex_;
  std::condition_variable turnEnded_;
  int turns_ = 0;
  std::vector<std::unique_ptr<Worker>> idle_;
  std::map<Program, std::shared_ptr<Record>> records_;
};

std::string_view kindName(DeviceInfo::Kind kind);

/// Throws unless the device can compute in this precision.
void requirePrecision(const DeviceInfo& info, Precision precision);

}  // namespace lyapunov
