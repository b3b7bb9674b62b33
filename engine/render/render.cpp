#include "engine/render/render.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <numeric>
#include <thread>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/roster.hpp"
#include "engine/render/tile_runner.hpp"

namespace lyapunov {
namespace {

/// About a third of a millisecond on one core, which is worth waking a thread for.
constexpr double stepsPerThread = 1e7;
/// Starting a GPU driver takes from 0.15 to 0.9 s, so the reserve is summoned only with this much left to do,
/// as judged after enough time for a fair estimate.
constexpr double summonSeconds = 0.25;
constexpr double judgingSeconds = 0.02;
/// Below this many iterations, a GPU that is ready would not repay its threads and transfers.
constexpr double leastReserveSteps = 1e9;
constexpr int coresPerSpareCore = 4;

/// An early estimate is rough, so it must be that much more alarming.
bool repaysReserve(double elapsed, double share) {
  const double haste = std::max(1.0, judgingSeconds / elapsed);
  return elapsed * (1 - share) > summonSeconds * haste * haste * share;
}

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

/// One render. Its own threads feed the sinks and compute for the processor; a driver's device gets a thread
/// for each tile in flight.
class Rendering {
 public:
  Rendering(const Job& job, const Crew& crew, std::span<Sink* const> sinks, const RenderOptions& options)
      : job_(job),
        crew_(crew),
        sinks_(sinks),
        options_(options),
        region_(regionOf(job, options)),
        totalSteps_(static_cast<double>(region_.pixels()) * job.iterations),
        tables_(job, region_),
        queue_(region_, rowMultipleFor(job, sinks)) {}

  RenderReport run() {
    work();
    if (error_) std::rethrow_exception(error_);
    return report();
  }

 private:
  using Member = Roster::Member;

  void work() {
    const std::stop_callback onStop(options_.stop, [this] { fail(std::make_exception_ptr(interruption())); });
    const int allowed = usableThreads(crew_.threads);
    const double steps = totalSteps_ + static_cast<double>(region_.pixels()) * stepsPerPixel;
    threads_ = static_cast<int>(std::clamp<double>(steps / stepsPerThread, 1, allowed));

    guarded([&] {
      const std::scoped_lock lock(mutex_);
      for (const auto& device : crew_.devices) enlist(device, true);
      enlistReserve();
    });
    guarded(
        [&] { withThreads(allowed, [&] { parallelFor(threads_, [&](int index) { serveSinks(index); }); }); });
    {
      const std::scoped_lock lock(mutex_);
      over_ = true;
    }
    waiters_.clear();
  }

  template <class Work>
  void guarded(Work attempt) {
    try {
      attempt();
    } catch (...) {
      fail(std::current_exception());
    }
  }

  void fail(const std::exception_ptr& error) {
    if (!aborted_.exchange(true)) error_ = error;
    queue_.close();
  }

  // The next two need the lock.
  void enlist(const std::shared_ptr<Device>& device, bool fromCrew) {
    const int tilesInFlight = device->appetite().tilesInFlight;
    const bool onOwnThreads = fromCrew && tilesInFlight == 0 && processor_ == nullptr;
    const int workers = onOwnThreads ? threads_ : std::max(1, tilesInFlight);
    Member* member = over_ ? nullptr : roster_.enlist(device, workers);
    if (onOwnThreads) processor_ = member;
    for (int count = 0; member != nullptr && !onOwnThreads && count < workers; ++count) {
      waiters_.emplace_back([this, member] { serve(member, false, [] { return true; }); });
    }
  }

  void enlistReserve() {
    if (!crew_.reserve || totalSteps_ - doneSteps_ < leastReserveSteps) return;
    for (const auto& device : crew_.reserve->ready(job_)) enlist(device, false);
  }

  void addProgress(double steps) {
    const std::scoped_lock lock(mutex_);
    doneSteps_ += steps;
    shownShare_ = std::clamp(doneSteps_ / totalSteps_, shownShare_, 1.0);
    if (options_.progress) options_.progress(shownShare_);

    if (crew_.reserve && repaysReserve(clock_.elapsed(), shownShare_)) crew_.reserve->summon(job_);
    enlistReserve();
  }

  TileWish wishOf(const Member& member, const TileRunner& runner) const {
    return runner.wish(roster_.share(member, &member == processor_, queue_.unclaimedPixels()),
                       roster_.working() == 1);
  }

  void dismiss(Member& member, const std::exception& problem) {
    const std::scoped_lock lock(mutex_);
    if (!roster_.dismiss(member)) return;
    const DeviceInfo& info = member.device().info();
    const std::string message = fmt::format("{} ({}) failed: {}", info.id(), info.name, messageOf(problem));
    if (roster_.working() == 0) throw failure("{}", message);
    if (options_.warn) options_.warn(message + "; the other devices finish its tiles");
  }

  void compute(Member& member, TileRunner& runner, const Tile& tile) {
    double credited = 0;
    bool finished = false;
    roster_.claim(member, tile.area.pixels());
    try {
      finished = !member.failed() && runner.run(tile, [&](std::int64_t steps) {
        credited += static_cast<double>(steps);
        roster_.credit(member, static_cast<double>(steps));
        guarded([&] { addProgress(static_cast<double>(steps)); });
        return !aborted_ && !member.failed();
      });
    } catch (const std::exception& problem) {
      dismiss(member, problem);
    }
    roster_.release(member, tile.area.pixels(), finished);
    if (finished) return queue_.finish(tile);
    queue_.giveBack(tile);
    const std::scoped_lock lock(mutex_);
    doneSteps_ -= credited;
  }

  void deliver(const Delivery& delivery) {
    std::vector<Sink::Commit> commits;
    for (Sink* sink : sinks_) {
      Sink::Commit commit = clock_.time(&PhaseSeconds::colour, [&] { return sink->take(delivery.band()); });
      if (!commit) continue;
      commits.emplace_back([this, step = std::move(commit)] { clock_.time(&PhaseSeconds::write, step); });
    }
    queue_.commit(delivery, std::move(commits));
  }

  /// With every core busy, a driver starts slowly and a GPU waits for its threads to wake. So while one is
  /// starting or working, some cores are left to it.
  void serveSinks(int index) {
    const bool spare = index >= threads_ - threads_ / coresPerSpareCore;
    serve(processor_, true, [&] {
      return !spare || (roster_.working() == 1 && !(crew_.reserve && crew_.reserve->starting()));
    });
  }

  void serve(Member* member, bool delivers, const std::function<bool()>& mayCompute) {
    guarded([&] {
      std::optional<TileRunner> runner;
      if (member != nullptr) runner.emplace(member->device(), job_, tables_, clock_, kernelTime_);
      for (;;) {
        const bool computes = runner && !member->failed() && mayCompute();
        if (!computes && !delivers) break;
        const auto task =
            queue_.next(computes ? std::optional(wishOf(*member, *runner)) : std::nullopt, delivers);
        if (std::holds_alternative<TileQueue::Closed>(task)) break;
        if (const auto* tile = std::get_if<Tile>(&task)) compute(*member, *runner, *tile);
        if (const auto* delivery = std::get_if<Delivery>(&task)) deliver(*delivery);
      }
    });
  }

  RenderReport report() const {
    RenderReport result{.contributions = roster_.contributions(), .seconds = clock_.seconds()};
    if (result.contributions.size() == 1) result.kernelSeconds = kernelTime_.seconds();
    result.mis = mis(region_.pixels(), job_.iterations, result.seconds.compute);
    return result;
  }

  const Job& job_;
  const Crew& crew_;
  const std::span<Sink* const> sinks_;
  const RenderOptions& options_;
  const Rect region_;
  const double totalSteps_;
  PhaseClock clock_;
  CoveredTime kernelTime_;
  const Tables tables_;
  TileQueue queue_;
  Roster roster_;
  int threads_ = 1;
  Member* processor_ = nullptr;

  std::atomic<bool> aborted_ = false;
  std::exception_ptr error_;

  std::mutex mutex_;
  bool over_ = false;
  double doneSteps_ = 0;
  double shownShare_ = 0;
  std::vector<std::jthread> waiters_;
};

class FieldSink : public Sink {
 public:
  FieldSink(Field& field, int top) : field_(field), top_(top) {}

  Commit take(const Band& band) override {
    std::ranges::copy(band.exponents,
                      field_.exponents.begin() + std::int64_t{band.area.top - top_} * field_.size.width);
    return {};
  }

 private:
  Field& field_;
  int top_;
};

}  // namespace

RenderReport render(const Job& job, const Crew& crew, std::span<Sink* const> sinks,
                    const RenderOptions& options) {
  const Rect region = regionOf(job, options);
  if (crew.devices.empty()) throw failure("there is no device to render on");
  for (const auto& device : crew.devices) requirePrecision(device->info(), job.precision);
  if (region.pixels() == 0) return {};
  return Rendering(job, crew, sinks, options).run();
}

RenderedField renderField(const Job& job, const Crew& crew, const RenderOptions& options) {
  const Rect region = regionOf(job, options);
  RenderedField result{.field = {region.size(), std::vector<float>(region.pixels())}};
  FieldSink sink(result.field, region.top);
  result.report = render(job, crew, std::array<Sink*, 1>{&sink}, options);
  return result;
}

}  // namespace lyapunov
