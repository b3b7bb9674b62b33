// How quickly the explorer's model answers actions, at 1920 × 1080 on the default scene, a deep one and
// volumes. With the argument `volumes`, it times only those.
#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <map>
#include <set>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/numbers.hpp"
#include "app/explorer/model/volumes.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/platform/process.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov::explorer {
namespace {

using namespace std::chrono_literals;

constexpr Size windowSize{1920, 1080};
constexpr int repeats = 9;

/// The window's loop, with nothing drawn.
class Loop {
 public:
  explicit Loop(const std::filesystem::path& folder)
      : explorer({.scene = following({}), .backend = "cpu", .settingsFolder = folder, .wake = [this] {
                    wake();
                  }}) {
    explorer.resize(windowSize);
    finish();
  }

  void until(const std::function<bool()>& condition) {
    for (;;) {
      explorer.receive();
      explorer.dispatch();
      if (condition()) return;
      std::unique_lock lock(mutex_);
      woken_.wait_for(lock, 20ms, [this] { return std::exchange(awake_, false); });
    }
  }

  void reach(Quality quality) {
    until([&] { return explorer.status().reached >= quality; });
  }

  void finish() {
    until([&] { return explorer.status().finished; });
  }

  void edit(const std::function<void(Scene&)>& change) {
    Scene scene = explorer.scene();
    change(scene);
    explorer.go(scene);
  }

  std::set<std::shared_ptr<const Image>> images() const {
    std::set<std::shared_ptr<const Image>> drawn;
    for (const Placement& placement : explorer.placements()) drawn.insert(placement.image);
    return drawn;
  }

 private:
  void wake() {
    const std::lock_guard lock(mutex_);
    awake_ = true;
    woken_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable woken_;
  bool awake_ = false;

 public:
  Explorer explorer;
};

class Times {
 public:
  void add(const Stopwatch& watch) { milliseconds_.insert(1000 * watch.seconds()); }
  std::string text() const {
    return fmt::format("{:.1f} ({:.1f})", *std::next(milliseconds_.begin(), std::ssize(milliseconds_) / 2),
                       *milliseconds_.rbegin());
  }

 private:
  std::multiset<double> milliseconds_;
};

/// `before` leaves the explorer in the state that the action finds.
void timeAction(Loop& loop, std::string_view name, const std::function<void()>& before,
                const std::function<void(int)>& action) {
  Times moved, coarse, full;
  for (int run = 0; run < repeats; ++run) {
    loop.explorer.go(following({}));
    before();
    const Stopwatch watch;
    action(run);
    loop.images();
    moved.add(watch);
    loop.reach(Quality::Coarse);
    coarse.add(watch);
    loop.reach(Quality::Full);
    full.add(watch);
  }
  fmt::print("| {} | {} | {} | {} |\n", name, moved.text(), coarse.text(), full.text());
}

void timeActions(Loop& loop) {
  Explorer& explorer = loop.explorer;
  const auto atRest = [&] { loop.finish(); };
  const auto midRender = [&] { loop.reach(Quality::Coarse); };
  const auto zoomIn = [&](int run) { zoom(explorer, {1500, 100.0 + 20 * run}, 1.4); };
  fmt::print("| Action | Old picture placed | Coarse picture | Full picture |\n|---|---|---|---|\n");
  timeAction(loop, "zoom", atRest, zoomIn);
  timeAction(loop, "zoom, during a render", midRender, zoomIn);
  timeAction(loop, "rotate", atRest, [&](int run) { turn(explorer, 5 + run); });
  timeAction(loop, "type a pattern", atRest,
             [&](int run) { explorer.go(withPattern(explorer.scene(), fmt::format("A{}BAB", run + 1))); });
  timeAction(loop, "slide x0", atRest,
             [&](int run) { loop.edit([&](Scene& scene) { scene.x0 = 0.2 + 0.02 * run; }); });
  timeAction(loop, "pan and let go", atRest, [&](int run) {
    pan(explorer, {40.0 + run, -20});
    explorer.release();
  });
}

/// Each action comes while the last is still being refined, and the survey is running too.
void timeDeepActions(Loop& loop) {
  Explorer& explorer = loop.explorer;
  Scene deep = following({.pattern = "AABBABBB",
                          .view = {{2.6193553, 2.6193615}, {3.7232759, 3.7232821}},
                          .warmup = 42'666,
                          .iterations = 128'000});
  followIterations(deep, false);
  followRange(deep, true);
  const std::pair<std::string_view, std::function<void(int)>> actions[] = {
      {"zoom in",
       [&](int run) {
         zoom(explorer, {1500, 100.0 + 20 * run}, 1.4);
       }},
      {"zoom out",
       [&](int run) {
         zoom(explorer, {1500, 100.0 + 20 * run}, 0.7);
       }},
      {"rotate", [&](int run) { turn(explorer, 5 + run); }},
      {"pan",
       [&](int run) {
         pan(explorer, {40.0 + run, -20});
       }},
      {"slide x0", [&](int run) { loop.edit([&](Scene& scene) { scene.x0 = 0.2 + 0.02 * run; }); }}};
  fmt::print("\n| At 128,000 iterations | Coarse picture | Its pixels |\n|---|---|---|\n");
  for (const auto& [name, action] : actions) {
    Times coarse;
    std::size_t fewest = windowSize.pixels();
    for (int run = 0; run < repeats; ++run) {
      explorer.go(deep);
      loop.until([&, rested = Stopwatch()] { return rested.seconds() > 0.3; });
      const Stopwatch watch;
      action(run);
      loop.reach(Quality::Coarse);
      coarse.add(watch);
      fewest = std::min(fewest, explorer.canvas().fields().front()->exponents.size());
    }
    fmt::print("| {} | {} | {} or more |\n", name, coarse.text(), fewest);
  }
  explorer.go(following({}));
  loop.finish();
}

void timeSmoothing(Loop& loop) {
  Times smooth;
  for (int run = 0; run < 3; ++run) {
    const Stopwatch watch;
    zoom(loop.explorer, {900, 500}, 1.01);
    loop.finish();
    smooth.add(watch);
  }
  fmt::print("\nAnti-aliased, {0} x {0}: {1}\n", loop.explorer.shown().samples, smooth.text());
}

void timePan(Loop& loop) {
  constexpr int steps = 100;
  constexpr Size step{9, 4};
  const std::int64_t computedBefore = loop.explorer.status().samplesComputed;
  auto uploaded = loop.images();
  std::int64_t uploadedPixels = 0;
  Times filled;
  for (int count = 0; count < steps; ++count) {
    const Stopwatch watch;
    pan(loop.explorer, {step.width, -step.height});
    loop.reach(Quality::Draft);
    filled.add(watch);
    for (const auto& image : loop.images())
      uploadedPixels += uploaded.insert(image).second ? image->size.pixels() : 0;
  }
  const Size kept{windowSize.width - step.width, windowSize.height - step.height};
  fmt::print("A step of a pan, filled in: {}. Pixels uncovered {}, computed {}, to upload {}\n",
             filled.text(), steps * (windowSize.pixels() - kept.pixels()),
             loop.explorer.status().samplesComputed - computedBefore, uploadedPixels);
  loop.explorer.go(following({}));
  loop.finish();
}

void timeRecolouring(Loop& loop) {
  const std::int64_t computedBefore = loop.explorer.status().samplesComputed;
  Times smooth;
  for (const NamedPalette& named : namedPalettes().subspan(1)) {
    const Stopwatch watch;
    loop.edit([&](Scene& scene) { scene.palette = named.palette; });
    loop.until([&] { return !loop.explorer.canvas().stale(); });
    smooth.add(watch);
  }
  fmt::print("A new palette, anti-aliased: {}. Pixels computed {}\n", smooth.text(),
             loop.explorer.status().samplesComputed - computedBefore);
}

void timeStopping(Loop& loop) {
  Times stopped;
  for (int run = 0; run < repeats; ++run) {
    loop.explorer.resize(windowSize);
    loop.explorer.go(withIterations({}, 10'000'000));
    loop.reach(Quality::Coarse);
    std::this_thread::sleep_for(50ms + run * 7ms);
    // The next picture starts when the stale work has stopped, and one this small takes no time.
    const Stopwatch watch;
    loop.explorer.resize({8, 8});
    loop.reach(Quality::Coarse);
    stopped.add(watch);
  }
  fmt::print("Stale work at 10^7 iterations, stopped: {}\n", stopped.text());
  loop.explorer.go(following({}));
  loop.explorer.resize(windowSize);
}

/// A hand that never rests, for as many pictures as take about two seconds.
void timeFlight(Loop& loop) {
  constexpr int pictures = 50;
  Explorer& explorer = loop.explorer;
  const std::pair<std::string_view, std::function<void()>> stages[] = {
      {"glass", [&] { switchDimensions(explorer); }},
      {"solid", [&] { switchLook(explorer); }},
      {"solid, from inside", [&] { fly(explorer, {.doublings = 3}); }},
      {"glass, from inside", [&] { switchLook(explorer); }},
      {"henon, glass", [&] { explorer.visit(lifted(withMap(following({}), "henon"))); }}};
  fmt::print(
      "\n| Orbiting a volume | Pictures a second | Processor time for each | Rays in each "
      "|\n|---|---|---|---|\n");
  for (const auto& [name, enter] : stages) {
    enter();
    const auto orbit = [&](int count) {
      std::int64_t rays = 0;
      for (int picture = 0; picture < count; ++picture) {
        fly(explorer, {.shift = {8, 0}});
        loop.reach(Quality::Coarse);
        rays += explorer.placements().front().image->size.pixels();
      }
      return rays / count;
    };
    loop.reach(Quality::Coarse);
    orbit(pictures / 5);
    const Stopwatch watch;
    const std::clock_t before = std::clock();
    const std::int64_t rays = orbit(pictures);
    fmt::print("| {} | {:.1f} | {:.1f} | {} |\n", name, pictures / watch.seconds(),
               1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / pictures, rays);
  }
  explorer.visit(following({}));
}

void timeIdling(Loop& loop) {
  loop.until([&] { return !loop.explorer.busy(); });
  std::this_thread::sleep_for(100ms);
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(1s);
  fmt::print("Processor time in an idle second: {:.2f}\n",
             1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace lyapunov::explorer

int main(int argc, char** argv) try {
  using namespace lyapunov::explorer;
  const bool onlyVolumes = argc > 1 && std::string_view(argv[1]) == "volumes";
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("lyapunov-benchmark-{}", lyapunov::processId());
  {
    Loop loop(folder);
    fmt::print("Milliseconds: the median, and the worst in brackets.\n\n");
    for (const auto measure : {timeActions, timeDeepActions, timeSmoothing, timePan, timeRecolouring,
                               timeStopping, timeFlight, timeIdling}) {
      if (onlyVolumes && measure != timeFlight) continue;
      measure(loop);
    }
  }
  std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
