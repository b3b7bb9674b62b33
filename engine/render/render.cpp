#include "engine/render/render.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/field_sink.hpp"
#include "engine/render/ray_runner.hpp"
#include "engine/render/roster.hpp"

namespace lyapunov {
namespace {

/// A thread with nothing to do looks around this often.
constexpr double idleSeconds = 0.02;
/// Longer than a slice. A driver that takes more than this to let go of a stopped render is left to it.
constexpr std::chrono::milliseconds patienceWithDriver{100};
/// Slices take about 10 ms, so a driver that gives none for this long is building a kernel.
constexpr double buildingSeconds = 1;
/// Beside other devices, one whose speed is not known starts with slices that are this many times shorter.
constexpr double trialCaution = 16;
/// A GPU that turns out too slow gives back a tile on which it has spent no more slices than this.
constexpr int trialSlices = 32;

Rect grown(Rect area, int by) {
  return {area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by};
}

/// One render. The caller and its helpers feed the sinks and compute for the processor; a driver's device
/// gets a thread for each tile in flight. Such a thread may outlast the call, so it touches nothing of the
/// caller's.
class Rendering : public std::enable_shared_from_this<Rendering> {
 public:
  Rendering(const Job& job, const Crew& crew, std::span<Sink* const> sinks, const RenderOptions& options)
      : job_(job),
        sinks_(sinks),
        region_(grown(regionOf(job, options), job.rimmed ? 1 : 0)),
        tables_(job_, region_),
        queue_(job_, region_, rowMultipleFor(job, sinks), options),
        roster_(job_, crew, pixelsToCompute(job_, region_), options.rendersAfter) {}

  RenderReport run(int threads) {
    queue_.guarded([&] {
      review();
      withThreads(threads, [&] {
        shareWork(roster_.threads(), [&](const Recruit& recruit, bool leads) {
          queue_.guarded([&] { serve(roster_.processor(), &recruit, leads); });
        });
      });
    });
    leaveDrivers();
    queue_.close();
    RenderReport report{.contributions = roster_.contributions(), .seconds = clock_.seconds()};
    if (report.contributions.size() == 1) report.kernelSeconds = kernelTime_.seconds();
    report.rays = {orbits_, hits_};
    report.mis = mis(job_.volume ? report.rays.orbits : pixelsToCompute(job_, region_), job_.iterations,
                     report.seconds.compute);
    return report;
  }

 private:
  using Member = Roster::Member;

  void review() {
    for (Member* member : roster_.review(queue_.shareDone())) {
      const std::scoped_lock lock(mutex_);
      if (queue_.over()) return;
      driverThreads_.push_back(startDetachable([this, self = shared_from_this(), member] {
        queue_.guarded([&] { serve(member, nullptr, true); });
        --member->threads;
        const std::scoped_lock leaving(mutex_);
        if (--waiters_ == 0) waiterLeft_.notify_all();
      }));
      ++waiters_;
    }
  }

  /// A device that has finished the render alone holds no unwanted work, so its threads are sure to end. One
  /// that has lost a race is not waited for.
  void leaveDrivers() {
    std::unique_lock lock(mutex_);
    const bool stopped = queue_.stop().stop_requested();
    if (stopped) waiterLeft_.wait_for(lock, patienceWithDriver, [&] { return waiters_ == 0; });
    const bool ending = waiters_ == 0 || (!stopped && roster_.isSolo());
    std::vector<std::thread> threads = std::move(driverThreads_);
    lock.unlock();
    for (std::thread& thread : threads) ending ? thread.join() : thread.detach();
  }

  void idle() {
    review();
    if (tilesInDrivers_ > 0 && watch_.seconds() - lastWork_ > buildingSeconds) queue_.building();
  }

  void dismiss(Member& member, const std::exception& problem) {
    if (!roster_.dismiss(member)) return;
    const DeviceInfo& info = member.device->info();
    const std::string message = fmt::format("{} ({}) failed: {}", info.id(), info.name, messageOf(problem));
    if (roster_.working() == 0) throw failure("{}", message);
    queue_.warn(message + "; the other devices finish its tiles");
  }

  void compute(Member& member, TileRunner& runner, const Tile& tile) {
    Speedometer& speedometer = member.record->speedometer;
    const bool onDriver = &member != roster_.processor();
    runner.setCaution(onDriver && roster_.working() > 1 && member.speed == 0 ? trialCaution : 1);
    member.heldPixels += tile.area.pixels();
    speedometer.addTiles(1);
    std::unique_lock<std::mutex> turn;
    if (onDriver && !speedometer.hasRun()) turn = member.device->buildTurn();
    if (turn && speedometer.hasRun()) turn.unlock();
    const std::shared_ptr<void> room = onDriver ? member.device->tileTurn() : nullptr;
    int slices = 0;
    const auto sliceDone = [&](std::int64_t steps) {
      speedometer.addSlice(static_cast<double>(steps), runner.kernelSeconds());
      turn = {};
      lastWork_ = watch_.seconds();
      bool wanted = false;
      queue_.guarded([&] {
        wanted = queue_.credit(tile, steps);
        review();
      });
      const bool failsTrial = ++slices <= trialSlices && onDriver && member.resting;
      return wanted && !member.failed && !failsTrial;
    };
    bool finished = false;
    try {
      finished = !queue_.over() && runner.run(tile, sliceDone);
      if (finished)
        queue_.finish(tile, member.finishedPixels, [&] {
          runner.read(tile);
          orbits_ += runner.counts().orbits;
          hits_ += runner.counts().hits;
        });
    } catch (const std::exception& problem) {
      finished = false;
      queue_.guarded([&] { dismiss(member, problem); });
    }
    if (onDriver) runner.releaseWorker();
    speedometer.addTiles(-1);
    member.heldPixels -= tile.area.pixels();
    if (!finished) queue_.giveBack(tile);
  }

  void deliver(const Tile& tile, const Recruit& recruit) {
    recruit(2);
    Band band{tile.area, {tile.exponents(), static_cast<std::size_t>(tile.area.pixels() * job_.channels())}};
    if (job_.volume) band.light = std::exchange(band.exponents, {});
    std::shared_ptr<const Field> inside;
    if (job_.rimmed) {
      inside = std::make_shared<Field>(rimmedField(band.exponents, band.area.width));
      band = {grown(band.area, -1), inside->exponents, inside->rim};
    }
    std::vector<Sink::Commit> commits;
    for (Sink* sink : sinks_) {
      Sink::Commit commit = clock_.time(&PhaseSeconds::colour, [&] { return sink->take(band); });
      if (commit) commits.push_back(std::move(commit));
    }
    queue_.commit(tile, [this, &recruit, rows = tile.rows, inside, steps = std::move(commits)] {
      recruit(1);  // The last commit may have made room for more tiles.
      for (const Sink::Commit& step : steps) clock_.time(&PhaseSeconds::write, step);
    });
  }

  /// Only the caller and its helpers can `recruit`, and only they feed the sinks.
  void serve(Member* member, const Recruit* recruit, bool waits) {
    const bool own = recruit != nullptr;
    const std::unique_ptr<TileRunner> runner =
        member == nullptr ? nullptr
        : job_.volume     ? std::make_unique<RayRunner>(*member->device, job_, tables_, clock_, kernelTime_)
                          : std::make_unique<TileRunner>(*member->device, job_, tables_, clock_, kernelTime_);
    while (!queue_.over() && (own || !(member->failed || member->resting))) {
      std::optional<TileWish> wish;
      if (runner && !member->failed && (!own || roster_.idleCores() > 0)) {
        const Device* device = member->device.get();
        wish = runner->wish(roster_.share(*member, queue_.pixelsLeftFor(device)), roster_.working() == 1);
        wish->device = device;
        wish->leftoversOnly = member->resting;
      }
      const std::optional<Tile> tile = queue_.next(wish, own, waits ? idleSeconds : 0);
      if (!tile) {
        if (!waits) return;
        if (own) idle();
      } else if (!own) {
        if (++tilesInDrivers_ == 1) lastWork_ = watch_.seconds();
        compute(*member, *runner, *tile);
        --tilesInDrivers_;
      } else if (!tile->claim) {
        deliver(*tile, *recruit);
      } else {
        ++member->threads;
        (*recruit)(roster_.idleCores());
        compute(*member, *runner, *tile);
        --member->threads;
      }
    }
  }

  const Job job_;
  const std::span<Sink* const> sinks_;
  const Rect region_;
  PhaseClock clock_;
  CoveredTime kernelTime_;
  const Tables tables_;
  TileQueue queue_;
  Roster roster_;
  const Stopwatch watch_;
  std::atomic<double> lastWork_ = 0;
  std::atomic<std::int64_t> orbits_ = 0;
  std::atomic<std::int64_t> hits_ = 0;
  std::atomic<int> tilesInDrivers_ = 0;
  std::mutex mutex_;
  std::condition_variable waiterLeft_;
  int waiters_ = 0;
  std::vector<std::thread> driverThreads_;
};

}  // namespace

Rect regionOf(const Job& job, const RenderOptions& options) {
  const auto [width, height] = job.size();
  const Rect region = options.region.value_or(Rect{0, 0, width, height});
  if (std::min({region.left, region.top, region.width, region.height}) < 0 ||
      region.width > width - region.left || region.height > height - region.top) {
    throw failure("the region to render does not lie within the {}x{} field", width, height);
  }
  return region;
}

int rowMultipleFor(const Job& job, std::span<Sink* const> sinks) {
  int multiple = job.samples;
  for (const Sink* sink : sinks) multiple = std::lcm(multiple, sink->rowMultiple());
  return multiple;
}

void RenderReport::add(const RenderReport& other) {
  for (const Contribution& more : other.contributions) {
    const auto same = std::ranges::find_if(contributions, [&](const Contribution& known) {
      return known.device.id() == more.device.id() && known.device.name == more.device.name;
    });
    if (same == contributions.end()) {
      contributions.push_back(more);
    } else {
      same->pixels += more.pixels;
    }
  }
  std::ranges::stable_sort(contributions, std::greater(), &Contribution::pixels);
  for (const auto phase : summedPhases) seconds.*phase += other.seconds.*phase;
  escaped += other.escaped;
  rays += other.rays;
  if (other.kernelSeconds) kernelSeconds = kernelSeconds.value_or(0) + *other.kernelSeconds;
}

std::int64_t RenderReport::samples() const {
  std::int64_t sum = 0;
  for (const Contribution& contribution : contributions) sum += contribution.pixels;
  return sum;
}

RenderReport render(const Job& job, const Crew& crew, std::span<Sink* const> sinks,
                    const RenderOptions& options) {
  const Rect region = regionOf(job, options);
  if (crew.devices.empty()) throw failure("there is no device to render on");
  for (const auto& device : crew.devices) requirePrecision(device->info(), job.precision);
  if (region.pixels() == 0) return {};
  return std::make_shared<Rendering>(job, crew, sinks, options)->run(usableThreads(crew.threads));
}

RenderedField renderField(const Job& job, const Crew& crew, const RenderOptions& options) {
  const Rect region = regionOf(job, options);
  RenderedField result{.field = {region.size(), {}}};
  (job.volume ? result.field.light : result.field.exponents).resize(region.pixels() * job.channels());
  if (job.rimmed) result.field.rim.resize(std::size_t{2} * (region.width + region.height));
  FieldSink sink(result.field, region.top);
  result.report = render(job, crew, std::array<Sink*, 1>{&sink}, options);
  return result;
}

}  // namespace lyapunov
