#include "engine/render/device.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"

namespace lyapunov {

Appetite driverAppetite(const DeviceInfo& info, std::int64_t mostBufferBytes) {
  // A sliced tile's state is its largest buffer. Half of the limit leaves room for padding.
  constexpr std::int64_t stateBytes = STEP_STATE_WORDS * sizeof(double);
  const std::int64_t fitting = mostBufferBytes / 2 / stateBytes;
  const bool gpu = info.isGpu();
  const std::int64_t mostPixels = std::min<std::int64_t>(gpu ? 1 << 22 : 1 << 18, 4 * fitting);
  // It takes a large tile to fill a large GPU with its running orbits alone. The tiles' states may then take
  // an eighth of the GPU's own memory.
  const auto memory =
      std::ranges::find(info.limits, "memory_bytes", &decltype(info.limits)::value_type::first);
  const bool ownsMemory = info.kind == DeviceInfo::Kind::DiscreteGpu && memory != info.limits.end();
  const std::int64_t affordable =
      ownsMemory ? std::min(fitting, memory->second / 8 / mostTilesOnDriver / stateBytes) : 0;
  return {
      .tilesInFlight = gpu ? 4 : 2,
      .blockRows = STRIP,
      .fillPixels = gpu ? 1 << 19 : 1 << 12,
      .mostPixels = mostPixels,
      .slicedShare = std::clamp(static_cast<double>(affordable) / static_cast<double>(mostPixels), 0.25, 1.0),
      // Mesa's llvmpipe, under either API, silently ends a kernel's loops after 65,535 trips in all. A step
      // can take three, when its segment is run again, and this leaves room for the loops around them.
      .mostSliceSteps = info.name.starts_with("llvmpipe") ? 16000 : 1e9,
      // A driver's time to compile grows faster than the formula. These take it a few seconds.
      .mostCompiledOperations = gpu ? 6000 : 600,
      .mostUnrolledOperations = gpu ? mostUnrolledOnGpu : 48,
      // Desktop drivers reset after two seconds, and a slice can take a hundred times what the last one
      // suggests if that one skipped its orbits.
      .sliceSeconds = 0.01,
      // A long job keeps its first tiles for a long time, so they must fill a large GPU. The slowest
      // discrete ones, at 8e9 in f64, then take 0.13 s over a first slice.
      .firstPace = info.kind == DeviceInfo::Kind::DiscreteGpu ? 1e11 : (gpu ? 2e10 : 1e9)};
}

void Worker::readDoubles(double* /*exponents*/, std::size_t /*pitch*/) {
  throw failure("only the processor keeps exponents as doubles");
}

void copyRows(const float* from, std::size_t fromPitch, Size size, float* to, std::size_t toPitch) {
  for (int row = 0; row < size.height; ++row)
    std::copy_n(from + row * fromPitch, size.width, to + row * toPitch);
}

std::unique_ptr<Worker> Device::borrowWorker() {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    lock.unlock();
    return makeWorker();
  }
  std::unique_ptr<Worker> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void Device::returnWorker(std::unique_ptr<Worker> worker) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(worker));
}

std::shared_ptr<void> Device::tileTurn() {
  std::unique_lock lock(mutex_);
  turnEnded_.wait(lock, [this] { return turns_ < mostTilesOnDriver; });
  ++turns_;
  lock.unlock();
  return {nullptr, [this](void* /*none*/) {
            const std::scoped_lock ending(mutex_);
            --turns_;
            turnEnded_.notify_one();
          }};
}

std::shared_ptr<Device::Record> Device::recordOf(const Job& job) {
  const std::scoped_lock lock(mutex_);
  // Forgetting costs the next render a few small tiles.
  constexpr std::size_t mostRecords = 256;
  if (records_.size() >= mostRecords) records_.clear();
  std::shared_ptr<Record>& record = records_[programFor(job, usualForm(job))];
  if (!record) record = std::make_shared<Record>();
  return record;
}

std::string_view kindName(DeviceInfo::Kind kind) {
  constexpr std::array<std::string_view, 4> names{"discrete GPU", "integrated GPU", "processor", "software"};
  return names.at(static_cast<std::size_t>(kind));
}

void requirePrecision(const DeviceInfo& info, Precision precision) {
  if (precision == Precision::F64 && !info.hasF64) {
    throw badSetting("backend", "{} ({}) has no f64", info.id(), info.name)
        .advise("use {} or another device", {{"precision", "f32"}});
  }
}

}  // namespace lyapunov
