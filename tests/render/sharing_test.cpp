#include <atomic>
#include <cmath>
#include <thread>

#include "backends/backends.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/roster.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

using Clock = std::chrono::steady_clock;

/// Computes nothing, and sleeps for as long as its iterations would take. Its workers take turns.
class SleepingDevice : public Device {
 public:
  SleepingDevice(DeviceInfo::Kind kind, double speed)
      : Device({.backend = kind == DeviceInfo::Kind::Processor ? "cpu" : "gpu", .kind = kind}) {
    engine_->speed = speed;
  }

  Appetite appetite() const override {
    return info().isGpu() ? driverAppetite(info(), 1 << 30) : devicesNamed("cpu").front()->appetite();
  }
  /// All that it was given, wanted or not.
  double steps() const { return engine_->steps; }

 private:
  struct Engine {
    double speed = 0;
    std::atomic<double> steps = 0;
    std::mutex mutex;
    Clock::time_point busyUntil;
  };

  struct Sleeper : Worker {
    explicit Sleeper(std::shared_ptr<Engine> its) : engine(std::move(its)) {}
    void prepare(const Program& /*program*/) override {}
    void start(Size /*size*/, const Table& /*rows*/, const Table& /*columns*/) override {}
    void read(float* /*exponents*/, std::size_t /*pitch*/) override {}
    SliceResult advance(const Launch& launch) override {
      const double steps = static_cast<double>(sliceSteps(launch)) * launch.width * launch.height;
      engine->steps += steps;
      std::unique_lock lock(engine->mutex);
      const auto end = engine->busyUntil =
          std::max(engine->busyUntil, Clock::now()) +
          std::chrono::nanoseconds(std::llround(1e9 * steps / engine->speed));
      lock.unlock();
      std::this_thread::sleep_until(end);
      return {};
    }
    std::shared_ptr<Engine> engine;
  };

  std::unique_ptr<Worker> makeWorker() override { return std::make_unique<Sleeper>(engine_); }

  std::shared_ptr<Engine> engine_ = std::make_shared<Engine>();
};

constexpr double processorSpeed = 4e10;

struct Machine {
  explicit Machine(double gpuRatio)
      : gpu(std::make_shared<SleepingDevice>(DeviceInfo::Kind::DiscreteGpu, processorSpeed * gpuRatio)) {}

  std::shared_ptr<SleepingDevice> processor =
      std::make_shared<SleepingDevice>(DeviceInfo::Kind::Processor, processorSpeed);
  std::shared_ptr<SleepingDevice> gpu;
  Crew crew{{processor, gpu}};
};

/// Chaos, of about this many steps.
Job jobOfSteps(double steps, int iterations) {
  const int side = static_cast<int>(std::sqrt(steps / iterations));
  Scene scene = sceneOf("AB", {3.9, 4}, {3.9, 4}, {side, side});
  scene.iterations = iterations;
  return makeJob(scene);
}

double shareOf(const RenderReport& report, const Device& device, const Job& job) {
  for (const Contribution& part : report.contributions) {
    if (part.device.id() == device.info().id())
      return static_cast<double>(part.pixels) / static_cast<double>(job.size().pixels());
  }
  return 0;
}

/// A GPU that does not return from one of its calls while this lasts.
class StuckGpu {
 public:
  explicit StuckGpu(const std::string& stuckCall)
      : device(std::make_shared<ProxyDevice>(devicesNamed("cpu").front(), info, driverAppetite(info, 1 << 30),
                                             [this, stuckCall](std::string_view call) {
                                               if (call != stuckCall) return;
                                               ++entered;
                                               (void)eventually([this] { return released_.load(); });
                                               ++left;
                                             })) {}
  ~StuckGpu() { release(); }
  StuckGpu(const StuckGpu&) = delete;
  StuckGpu& operator=(const StuckGpu&) = delete;

  void release() {
    released_ = true;
    awaitDetached(60);
  }

  const DeviceInfo info{.backend = "stuck", .kind = DeviceInfo::Kind::DiscreteGpu};
  const std::shared_ptr<Device> device;
  std::atomic<int> entered = 0;
  std::atomic<int> left = 0;

 private:
  std::atomic<bool> released_ = false;
};

}  // namespace

TEST_CASE("a GPU that never finishes its tiles holds up neither the sinks nor the end") {
  // The last is larger than the rows that may be open at once.
  const auto [size, iterations] = GENERATE(std::pair{Size{300, 200}, 2000}, std::pair{Size{32, 32}, 100'000},
                                           std::pair{Size{4096, 4500}, 2});
  Scene scene = sceneOf("AB", {2, 4}, {2, 4}, size);
  scene.warmup = 1;
  scene.iterations = iterations;
  StuckGpu gpu(iterations == 2000 ? GENERATE("prepare", "start", "advance") : "advance");
  const auto best = devicesNamed("cpu").front();
  const auto processor = std::make_shared<ProxyDevice>(
      best, best->info(), best->appetite(),
      [&](std::string_view) { (void)eventually([&] { return gpu.entered > 0; }); });
  const RenderedField rendered = renderField(makeJob(scene), {{processor, gpu.device}});
  CHECK(gpu.entered > 0);
  CHECK(gpu.left == 0);
  CHECK(rendered.report.seconds.compute > 0);
  gpu.release();
  CHECK((rendered.field == fieldOn(best, scene)));
}

TEST_CASE("render after render piles up no threads behind a GPU that is stuck") {
  StuckGpu gpu("advance");
  const Job job = jobOfSteps(2e8, 2000);
  const Machine machine(1);
  for (int frame = 0; frame < 60; ++frame) render(job, {{machine.processor, gpu.device}}, {});
  CHECK(gpu.device->recordOf(job)->speedometer.tiles() < 2 * mostTilesOnDriver);
}

TEST_CASE("a long build is reported and a stop does not wait for it, nor leave more builds queued") {
  StuckGpu gpu(GENERATE("prepare", "advance"));
  const std::stop_source stop;
  const RenderOptions options{.stop = stop.get_token(), .building = [&] { stop.request_stop(); }};
  // It is large enough for each of the GPU's threads to take a tile.
  CHECK_THROWS_WITH(render(jobOfSteps(1e10, 2000), {{gpu.device}}, {}, options), "interrupted");
  CHECK(gpu.left == 0);
  gpu.release();
  CHECK(gpu.entered == 1);
}

TEST_CASE("the quicker device draws the picture, however long its orbits") {
  const double ratio = GENERATE(0.01, 100.0);
  const Job job = jobOfSteps(ratio < 1 ? 4e9 : 2e11, GENERATE(50'000, 1'000'000));
  const Machine machine(ratio);
  CHECK(shareOf(render(job, machine.crew, {}), ratio < 1 ? *machine.processor : *machine.gpu, job) > 0.8);
}

TEST_CASE("in a run of renders, a device that adds too little is soon given nothing") {
  const double ratio = GENERATE(0.05, 1000.0);
  const Job job = jobOfSteps(ratio < 1 ? 1e9 : 1e11, 1'000'000);
  const Machine machine(ratio);
  const SleepingDevice& slower = ratio < 1 ? *machine.gpu : *machine.processor;
  int spared = 0;
  CHECK(eventually([&] {
    const double before = slower.steps();
    render(job, machine.crew, {});
    awaitDetached(60);
    spared = slower.steps() == before ? spared + 1 : 0;
    return spared == 3;
  }));
}

TEST_CASE("a GPU that was kept waiting is judged by its own timestamps") {
  const Job job = jobOfSteps(4e9, 2000);
  const Machine machine(100);
  for (Device* device : {machine.processor.get(), machine.gpu.get()}) {
    Speedometer& speedometer = device->recordOf(job)->speedometer;
    speedometer.addTiles(1);
    for (int slice = 0; slice < 100 && speedometer.read().speed == 0; ++slice) {
      speedometer.addSlice(device->info().isGpu() ? 1e6 : 1e9, device->info().isGpu() ? 1e-6 : 0);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    speedometer.addTiles(-1);
  }
  Roster roster(job, machine.crew, job.size().pixels(), 0);
  CHECK(std::ssize(roster.review(0)) == machine.gpu->appetite().tilesInFlight);
  CHECK_FALSE(roster.processor()->resting);
}

TEST_CASE("devices of like speed share the work, and little of it is done twice") {
  const Job job = jobOfSteps(1e10, 2000);
  const Machine machine(2);
  CHECK(eventually([&] {
    const double before = machine.gpu->steps() + machine.processor->steps();
    const double share = shareOf(render(job, machine.crew, {}), *machine.gpu, job);
    return share > 0.5 && share < 0.9 && machine.gpu->steps() + machine.processor->steps() - before < 1.2e10;
  }));
}

}  // namespace lyapunov::test
