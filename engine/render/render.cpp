#include "engine/render/render.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/roster.hpp"
#include "engine/render/tile_runner.hpp"

namespace lyapunov {
namespace {

/// A thread with nothing to do looks around this often.
constexpr double idleSeconds = 0.02;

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

/// One render. The caller and its helpers feed the sinks and compute for the processor; a driver's device
/// gets a thread for each tile in flight.
class Rendering {
 public:
  Rendering(const Job& job, const Crew& crew, std::span<Sink* const> sinks, const RenderOptions& options)
      : job_(job),
        sinks_(sinks),
        region_(regionOf(job, options)),
        tables_(job, region_),
        queue_(region_, rowMultipleFor(job, sinks), options),
        roster_(job, crew, region_.pixels(), options.rendersAfter) {}

  RenderReport run(int threads) {
    guarded([&] {
      advance(0);
      withThreads(threads, [&] {
        shareWork(roster_.threads(), [&](const Recruit& recruit, bool leads) {
          guarded([&] { serve(roster_.processor(), &recruit, leads); });
        });
      });
    });
    // A waiter starts no other once the work is over.
    mutex_.lock();
    mutex_.unlock();
    waiters_.clear();
    queue_.close();
    RenderReport report{.contributions = roster_.contributions(), .seconds = clock_.seconds()};
    if (report.contributions.size() == 1) report.kernelSeconds = kernelTime_.seconds();
    report.mis = mis(region_.pixels(), job_.iterations, report.seconds.compute);
    return report;
  }

 private:
  using Member = Roster::Member;

  template <class Work>
  void guarded(Work attempt) {
    try {
      attempt();
    } catch (...) {
      queue_.fail(std::current_exception());
    }
  }

  void advance(double steps) {
    const std::vector<Member*> wanted =
        roster_.review(queue_.advance(steps / job_.iterations / region_.width));
    for (Member* member : wanted) {
      const std::scoped_lock lock(mutex_);
      if (!queue_.over())
        waiters_.emplace_back([this, member] { guarded([&] { serve(member, nullptr, true); }); });
    }
  }

  void dismiss(Member& member, const std::exception& problem) {
    if (member.failed.exchange(true)) return;
    const DeviceInfo& info = member.device->info();
    const std::string message = fmt::format("{} ({}) failed: {}", info.id(), info.name, messageOf(problem));
    if (roster_.working() == 0) throw failure("{}", message);
    queue_.warn(message + "; the other devices finish its tiles");
  }

  void compute(Member& member, TileRunner& runner, const Tile& tile) {
    double credited = 0;
    bool finished = false;
    member.heldPixels += tile.area.pixels();
    try {
      finished = runner.run(tile, [&](std::int64_t steps) {
        credited += static_cast<double>(steps);
        member.doneSteps += static_cast<double>(steps);
        guarded([&] { advance(static_cast<double>(steps)); });
        return !queue_.over() && !member.failed;
      });
    } catch (const std::exception& problem) {
      dismiss(member, problem);
    }
    member.heldPixels -= tile.area.pixels();
    member.finishedPixels += finished ? tile.area.pixels() : 0;
    if (finished) return queue_.finish(tile);
    queue_.giveBack(tile);
    advance(-credited);
  }

  void deliver(const Tile& tile, const Recruit& recruit) {
    recruit(2);
    const Band band{tile.area, {tile.exponents(), static_cast<std::size_t>(tile.area.pixels())}};
    std::vector<Sink::Commit> commits;
    for (Sink* sink : sinks_) {
      Sink::Commit commit = clock_.time(&PhaseSeconds::colour, [&] { return sink->take(band); });
      if (commit) commits.push_back(std::move(commit));
    }
    queue_.commit(tile, [this, &recruit, rows = tile.rows, steps = std::move(commits)] {
      recruit(1);  // The last commit may have made room for more tiles.
      for (const Sink::Commit& step : steps) clock_.time(&PhaseSeconds::write, step);
    });
  }

  /// Only the caller and its helpers can `recruit`, and only they feed the sinks.
  void serve(Member* member, const Recruit* recruit, bool waits) {
    const bool own = recruit != nullptr;
    std::optional<TileRunner> runner;
    if (member != nullptr) runner.emplace(*member->device, job_, tables_, clock_, kernelTime_);
    while (!queue_.over()) {
      std::optional<TileWish> wish;
      if (runner && !member->failed && (!own || roster_.idleCores() > 0)) {
        wish = runner->wish(roster_.share(*member, queue_.unclaimedPixels()), roster_.working() == 1);
      }
      const std::optional<Tile> tile = queue_.next(wish, own, waits ? idleSeconds : 0);
      if (!tile) {
        if (!waits) return;
      } else if (!own) {
        compute(*member, *runner, *tile);
      } else if (tile->finished()) {
        deliver(*tile, *recruit);
      } else {
        ++member->threads;
        (*recruit)(roster_.idleCores());
        compute(*member, *runner, *tile);
        --member->threads;
      }
    }
  }

  const Job& job_;
  const std::span<Sink* const> sinks_;
  const Rect region_;
  PhaseClock clock_;
  CoveredTime kernelTime_;
  const Tables tables_;
  TileQueue queue_;
  Roster roster_;
  std::mutex mutex_;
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
  return Rendering(job, crew, sinks, options).run(usableThreads(crew.threads));
}

RenderedField renderField(const Job& job, const Crew& crew, const RenderOptions& options) {
  const Rect region = regionOf(job, options);
  RenderedField result{.field = {region.size(), std::vector<float>(region.pixels())}};
  FieldSink sink(result.field, region.top);
  result.report = render(job, crew, std::array<Sink*, 1>{&sink}, options);
  return result;
}

}  // namespace lyapunov
