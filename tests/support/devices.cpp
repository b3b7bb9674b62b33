#include "tests/support/devices.hpp"

#include <cmath>

#include "backends/backends.hpp"
#include "engine/base/parallel.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

Devices openDevices;

class ProxyWorker : public Worker {
 public:
  ProxyWorker(std::unique_ptr<Worker> real, std::function<void(std::string_view)> beforeCall)
      : real_(std::move(real)), beforeCall_(std::move(beforeCall)) {}

  void prepare(const Program& program) override { called("prepare").prepare(program); }
  void start(Size size, const Table& rows, const Table& columns) override {
    called("start").start(size, rows, columns);
  }
  SliceResult advance(const Launch& launch) override { return called("advance").advance(launch); }
  void read(float* exponents, std::size_t pitch) override { called("read").read(exponents, pitch); }

 private:
  Worker& called(std::string_view call) {
    if (beforeCall_) beforeCall_(call);
    return *real_;
  }

  std::unique_ptr<Worker> real_;
  std::function<void(std::string_view)> beforeCall_;
};

/// A range whose ends and middle are all exact, with the rate in the middle.
Range centredOn(double rate) {
  const double half = rate == 0 ? 1 : std::ldexp(1.0, std::ilogb(rate) - 20);
  return {rate - half, rate + half};
}

}  // namespace

const Devices& allDevices() {
  if (!openDevices.empty()) return openDevices;
  for (const BackendListing& listing : listBackends())
    openDevices.insert(openDevices.end(), listing.devices.begin(), listing.devices.end());
  return openDevices;
}

bool closeDevices() {
  openDevices.clear();
  return awaitDetached(60);
}

void onEachDevice(Precision precision, const std::function<void(const std::shared_ptr<Device>&)>& check) {
  for (const auto& device : allDevices()) {
    if (precision == Precision::F64 && !device->info().hasF64) continue;
#if defined(LYAPUNOV_SANITIZED) || defined(_WIN32)
    // A driver's compiler is most of these tests' time. No sanitizer sees into its kernels, and under Wine
    // they are Linux's.
    if (device->info().backend != "cpu") continue;
#endif
    INFO(device->info().id() << " (" << device->info().name << ") in " << nameOf(precision));
    check(device);
  }
}

Field fieldOn(const std::shared_ptr<Device>& device, const Scene& scene, bool cycleExit) {
  return renderField(makeJob(scene, cycleExit), {{device}}).field;
}

int passesOn(const std::shared_ptr<Device>& device, const Scene& scene) {
  std::atomic<int> passes = 0;
  Appetite appetite = smallAppetite(1 << 16, 16, false);
  appetite.mostSliceSteps = device->appetite().mostSliceSteps;
  fieldOn(std::make_shared<ProxyDevice>(device, device->info(), appetite,
                                        [&](std::string_view call) { passes += call == "start" ? 1 : 0; }),
          scene);
  return passes;
}

Scene sceneOf(const std::string& pattern, Range a, Range b, Size size) {
  return {.pattern = parsePattern(pattern), .view = {a, b}, .size = size};
}

Scene pixelAt(const std::string& pattern, double a, double b) {
  Scene scene = sceneOf(pattern, centredOn(a), centredOn(b), {1, 1});
  REQUIRE(Grid(scene.view, scene.size).atPixel(0, 0) == Rates{a, b});
  return scene;
}

ProxyDevice::ProxyDevice(std::shared_ptr<Device> real, DeviceInfo info, Appetite appetite,
                         std::function<void(std::string_view)> beforeCall)
    : Device(std::move(info)),
      real_(std::move(real)),
      appetite_(appetite),
      beforeCall_(std::move(beforeCall)) {}

std::unique_ptr<Worker> ProxyDevice::makeWorker() {
  return std::make_unique<ProxyWorker>(real_->borrowWorker(), beforeCall_);
}

Appetite smallAppetite(int pixels, int blockRows, bool sliced) {
  return {.tilesInFlight = 2,
          .blockRows = blockRows,
          .fillPixels = pixels,
          .mostPixels = pixels,
          .mostSliceSteps = sliced ? 397.0 : 20000.0,
          .sliceSeconds = 100,
          .firstPace = 1e9};
}

}  // namespace lyapunov::test
