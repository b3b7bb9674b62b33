#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::test {

/// Every device of every backend, the processor once for each instruction set.
const Devices& allDevices();
/// Drops them, and waits for what renders have left running. False if that does not end.
bool closeDevices();

/// Calls `check` for each device that has the precision, naming it in any failure.
void onEachDevice(Precision precision, const std::function<void(const std::shared_ptr<Device>&)>& check);

Field fieldOn(const std::shared_ptr<Device>& device, const Scene& scene, bool cycleExit = true);

/// How many forms a scene of one small tile goes through.
int passesOn(const std::shared_ptr<Device>& device, const Scene& scene);

/// A small scene of the given ranges, with the default counts.
Scene sceneOf(const std::string& pattern, Range a, Range b, Size size = {21, 13});

/// One pixel whose rates are exactly these.
Scene pixelAt(const std::string& pattern, double a, double b);

/// Another device's arithmetic, with its appetite, identity and health up to the test.
class ProxyDevice : public Device {
 public:
  /// `beforeCall` gets the name of each Worker function before it runs, and may throw.
  ProxyDevice(std::shared_ptr<Device> real, DeviceInfo info, Appetite appetite,
              std::function<void(std::string_view call)> beforeCall = {});

  Appetite appetite() const override { return appetite_; }

 private:
  std::unique_ptr<Worker> makeWorker() override;

  std::shared_ptr<Device> real_;
  Appetite appetite_;
  std::function<void(std::string_view call)> beforeCall_;
};

/// Tiles of at most this many pixels, and short slices if `sliced`.
Appetite smallAppetite(int pixels, int blockRows, bool sliced);

}  // namespace lyapunov::test
