#include <atomic>
#include <mutex>
#include <random>
#include <thread>

#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

std::shared_ptr<Device> firstProcessor() { return devicesNamed("cpu").front(); }

/// Its call of this name fails after `soundCalls` have worked.
std::shared_ptr<Device> faultyGpu(const std::string& failingCall, int soundCalls, std::atomic<int>& calls) {
  return std::make_shared<ProxyDevice>(firstProcessor(),
                                       DeviceInfo{.backend = "faulty", .name = "Faulty GPU"},
                                       smallAppetite(2000, 16, true), [=, &calls](std::string_view call) {
                                         if (call == failingCall && calls++ >= soundCalls)
                                           throw std::runtime_error("the device was lost");
                                       });
}

class RecordingSink : public Sink {
 public:
  explicit RecordingSink(int multiple) : multiple_(multiple) {}
  int rowMultiple() const override { return multiple_; }
  Commit take(const Band& band) override {
    return [this, band] {
      areas.push_back(band.area);
      exponents.insert(exponents.end(), band.exponents.begin(), band.exponents.end());
    };
  }

  std::vector<Rect> areas;
  std::vector<float> exponents;

 private:
  int multiple_;
};

}  // namespace

TEST_CASE("sinks get every row once, in order, in whole multiples of their rows") {
  std::mt19937 random(3);
  const auto upTo = [&](unsigned most) { return static_cast<int>(1 + random() % most); };
  for (int trial = 0; trial < 40; ++trial) {
    Scene scene =
        sceneOf("AB", {2, 4}, {2, 4}, {upTo(trial % 4 == 0 ? 9000 : 200), upTo(trial % 4 == 0 ? 20 : 200)});
    scene.samples = upTo(3);
    scene.warmup = 3;
    scene.iterations = 20;
    const auto other = std::make_shared<ProxyDevice>(firstProcessor(), DeviceInfo{},
                                                     smallAppetite(upTo(90000), upTo(20), false));
    RecordingSink sink(upTo(7));
    double progress = 0;
    bool rose = true;
    const RenderReport report =
        render(makeJob(scene), {{firstProcessor(), other}}, std::array<Sink*, 1>{&sink},
               {.progress = [&](double done) { rose &= std::exchange(progress, done) <= done; }});
    REQUIRE((sink.exponents == fieldOn(firstProcessor(), scene).exponents));
    for (const Rect& area : sink.areas) {
      REQUIRE(area.top % sink.rowMultiple() == 0);
      REQUIRE(area.top % scene.samples == 0);
    }
    CHECK(rose);
    CHECK(progress == 1);
    std::int64_t pixels = 0;
    for (const Contribution& contribution : report.contributions) pixels += contribution.pixels;
    CHECK(pixels == scene.fieldSize().pixels());
  }
}

TEST_CASE("a device that fails alone fails the render, by name") {
  const std::string call = GENERATE("prepare", "start", "advance", "read");
  std::atomic<int> calls = 0;
  CHECK_THROWS_WITH(fieldOn(faultyGpu(call, 2, calls), sceneOf("AB", {2, 4}, {2, 4}, {100, 100})),
                    mentions("faulty:0 (Faulty GPU) failed: the device was lost"));
  REQUIRE(closeDevices());
}

TEST_CASE("a failed allocation on a device is called out of memory") {
  const auto starved =
      std::make_shared<ProxyDevice>(firstProcessor(), DeviceInfo{}, smallAppetite(300, 8, false),
                                    [](std::string_view) { throw std::bad_alloc(); });
  CHECK_THROWS_WITH(fieldOn(starved, sceneOf("AB", {2, 4}, {2, 4})), mentions("failed: out of memory"));
}

TEST_CASE("when one of two devices fails, the other finishes its tiles and a warning says so") {
  const std::string call = GENERATE("prepare", "start", "advance", "read");
  Scene scene = sceneOf("AB", {2, 4}, {2, 4}, {160, 160});
  scene.iterations = 5000;
  std::atomic<int> calls = 0;
  const auto patient =
      std::make_shared<ProxyDevice>(firstProcessor(), DeviceInfo{}, smallAppetite(300, 8, false),
                                    [&](std::string_view) { (void)eventually([&] { return calls > 3; }); });
  std::vector<std::string> warnings;
  const Field field = renderField(makeJob(scene), {{patient, faultyGpu(call, 3, calls)}},
                                  {.warn = [&](const std::string& message) { warnings.push_back(message); }})
                          .field;
  REQUIRE(closeDevices());
  CHECK((field == fieldOn(firstProcessor(), scene)));
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], mentions("the device was lost") && mentions("finish its tiles"));
}

TEST_CASE("a device without f64 is refused before any work") {
  const auto narrow = std::make_shared<ProxyDevice>(
      firstProcessor(), DeviceInfo{.backend = "old", .name = "Old GPU", .hasF64 = false},
      smallAppetite(1000, 8, false));
  Scene scene = sceneOf("AB", {2, 4}, {2, 4});
  CHECK_THROWS_WITH(fieldOn(narrow, scene), mentions("has no f64; use precision f32"));
  scene.precision = Precision::F32;
  CHECK((fieldOn(narrow, scene) == fieldOn(firstProcessor(), scene)));
}

TEST_CASE("a stop ends a render of days") {
  Scene scene = sceneOf("AB", {3.9, 4}, {3.9, 4}, {2000, 2000});
  scene.iterations = 1'000'000'000;
  std::stop_source source;
  CHECK_THROWS_WITH(render(makeJob(scene), {{firstProcessor()}}, {},
                           {.stop = source.get_token(), .progress = [&](double) { source.request_stop(); }}),
                    "interrupted");
  CHECK_THROWS_WITH(render(makeJob(scene), {{firstProcessor()}}, {}, {.stop = source.get_token()}),
                    "interrupted");
}

TEST_CASE("a sink's error ends the render") {
  struct FullDisk : Sink {
    Commit take(const Band& /*band*/) override {
      return [] { throw failure("no space left"); };
    }
  } sink;
  CHECK_THROWS_WITH(render(makeJob(sceneOf("AB", {2, 4}, {2, 4}, {900, 900})), {{firstProcessor()}},
                           std::array<Sink*, 1>{&sink}),
                    "no space left");
}

TEST_CASE("a sink that stalls stops the devices from running far ahead") {
  Scene scene = sceneOf("AB", {2, 4}, {2, 4}, {4096, 100'000});
  scene.warmup = 1;
  scene.iterations = 2;
  std::atomic<double> done = 0;
  struct Stalled : Sink {
    explicit Stalled(std::atomic<double>& progress) : done(progress) {}
    Commit take(const Band& /*band*/) override {
      return [this] {
        (void)eventually([&] { return done > 0.04; });
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        throw interruption();
      };
    }
    std::atomic<double>& done;
  } sink(done);
  const auto gpu =
      std::make_shared<ProxyDevice>(firstProcessor(), DeviceInfo{}, smallAppetite(1 << 18, 16, false));
  CHECK_THROWS(render(makeJob(scene), {{gpu}}, std::array<Sink*, 1>{&sink},
                      {.progress = [&](double share) { done = share; }}));
  CHECK_THAT(done.load(), WithinAbs(0.041, 0.002));  // 2^24 of its pixels
}

}  // namespace lyapunov::test
