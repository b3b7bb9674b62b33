#include "engine/render/ray_runner.hpp"

#include <algorithm>

#include "engine/numerics/marching.hpp"

namespace lyapunov {
namespace {

/// Taking up a ray and putting it down again costs about as much as an orbit, so a slice should have several.
constexpr double leastOrbitsInSlice = 16;
/// A shorter slice would mostly measure its own overhead, and shrink for ever on a busy machine.
constexpr double leastSliceSteps = 512;
/// A tile's first slice is sized by other tiles, so it is kept short.
constexpr double mostFirstOrbitSteps = 1 << 15;
/// Rays only ever end, but in a system the next orbits may not cycle as the last did.
constexpr double mostOrbitGrowth = 2;
/// The marcher's own loop trips for an orbit, as steps.
constexpr double marchingSteps = 64;
constexpr double unboundedSlowdown = 16;
constexpr std::int64_t leastTileRays = 256;

}  // namespace

TileWish RayRunner::wish(std::int64_t sharePixels, bool /*alone*/) const {
  const double budget = pace_ * appetite_.sliceSeconds;
  const double steps = std::min(leastOrbitsInSlice * job_.iterations, mostFirstOrbitSteps);
  const auto filling = std::max(leastTileRays, static_cast<std::int64_t>(budget / steps));
  const int words = programFor(job_, job_.system ? Form::UnboundedSystem : Form::Fast).stateWords;
  std::int64_t most = appetite_.mostPixels / 4 * STEP_STATE_WORDS / words;
  // Rays are long, so fewer fill a GPU. With more tiles, the reading of one hides behind the others.
  if (appetite_.tilesInFlight > 0) most = std::min(most, appetite_.fillPixels / 3);
  const std::int64_t least = std::max(leastTileRays, appetite_.fillPixels / 8);
  return {std::max<std::int64_t>(1, std::min({filling, std::max(sharePixels, least), most})),
          appetite_.blockRows};
}

Launch RayRunner::launchFor(Rect area) const {
  Launch launch = plan_;
  launch.width = area.width;
  launch.height = area.height;
  launch.orbits = 1;
  return launch;
}

bool RayRunner::march(Worker& worker, Form form, Rect area, bool retry, const SliceDone& sliceDone) {
  begin(worker, form, area);
  Launch launch = launchFor(area);
  launch.march = retry ? MARCH_RETRY : MARCH_START;
  const auto rays = static_cast<double>(area.pixels());
  const double orbitSteps = job_.iterations + marchingSteps;
  double steps = std::min(mostFirstOrbitSteps, pace_ / caution_ * appetite_.sliceSeconds / rays /
                                                   (isUnbounded(form) ? unboundedSlowdown : 1));
  for (double taken = 0;; launch.march = MARCH_ON) {
    steps = std::min(std::max(steps, leastSliceSteps), mostSliceSteps(form));
    if (launch.endStep == job_.iterations) launch.endStep = 0;
    const bool whole = form == Form::Fast || (launch.endStep == 0 && steps >= job_.iterations);
    launch.orbits = whole ? static_cast<int>(std::clamp<double>(steps / orbitSteps, 1, maxVolumeSteps)) : 1;
    advanceSlice(launch, Form::System, whole ? job_.iterations : steps);
    const auto [unfinished, seconds] = timedSlice(worker, launch);
    seconds_ += seconds;

    const double done =
        launch.orbits * (static_cast<double>(sliceSteps(launch)) + (whole ? marchingSteps : 0));
    steps = done * std::min(appetite_.sliceSeconds / seconds, mostOrbitGrowth);
    // No ray says how far it has to go, so progress goes by the longest that one can be.
    taken += done / orbitSteps;
    const double share = unfinished ? std::min(0.9, taken / job_.volume->steps) : 1;
    const auto credit = retry ? 0 : static_cast<std::int64_t>(share * job_.iterations) - credited_;
    credited_ += credit;
    if (!sliceDone(credit * area.pixels())) return false;
    if (!unfinished) return true;
  }
}

bool RayRunner::collect(Worker& worker, Rect area, bool retry) {
  const auto count = static_cast<std::size_t>(area.pixels());
  samples_.resize(4 * count);
  plane_.resize(count);
  orbits_.resize(count);
  Launch launch = launchFor(area);
  for (std::size_t channel = 0; channel < job_.readout.size(); ++channel) {
    launch.march = MARCH_READ + job_.readout[channel];
    worker.advance(launch);
    worker.read(plane_.data(), area.width);
    const bool last = channel + 1 == job_.readout.size();
    for (std::size_t ray = 0; ray < count; ++ray) {
      if (retry && orbits_[ray] != REFUSED_EXPONENT) continue;
      samples_[4 * ray + channel] = last ? 1 : plane_[ray];
      if (last) orbits_[ray] = plane_[ray];
    }
  }
  return job_.system && std::ranges::count(orbits_, REFUSED_EXPONENT) > 0;
}

bool RayRunner::run(const Tile& tile, const SliceDone& sliceDone) {
  std::unique_ptr<Worker> worker = takeWorker();
  seconds_ = 0;
  credited_ = 0;
  bool wanted = true;
  for (bool retry = false, refused = true; wanted && refused; retry = true) {
    wanted =
        march(*worker, retry ? Form::UnboundedSystem : firstForm(tile.area), tile.area, retry, sliceDone);
    refused = wanted && clock_.time(&PhaseSeconds::read, [&] { return collect(*worker, tile.area, retry); });
  }
  worker_ = std::move(worker);
  if (!wanted) return false;

  counts_ = {};
  for (const float orbits : orbits_)
    counts_ += {static_cast<std::int64_t>(std::abs(orbits)), orbits > 0 ? 1 : 0};
  // A tile of few or short rays has mostly measured delays, and can only show that the pace is higher.
  const double measured = static_cast<double>(counts_.orbits) * (job_.iterations + marchingSteps) / seconds_;
  const bool full =
      static_cast<double>(counts_.orbits) > leastOrbitsInSlice * static_cast<double>(orbits_.size());
  pace_ = std::max(measured, full ? pace_ / mostOrbitGrowth : pace_);
  return true;
}

void RayRunner::read(const Tile& tile) {
  const int width = 4 * tile.area.width;
  copyRows(samples_.data(), width, {width, tile.area.height}, tile.exponents(),
           std::size_t{4} * tile.pitch());
}

}  // namespace lyapunov
