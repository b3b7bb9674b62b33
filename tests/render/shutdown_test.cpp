#include <atomic>
#include <filesystem>

#include "backends/backends.hpp"
#include "backends/gpu_reserve.hpp"
#include "engine/base/parallel.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

std::ptrdiff_t entriesIn(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

TEST_CASE("every backend's devices can be closed and opened again, and leave no threads or files behind",
          "[linux]") {
  const Scene scene = sceneOf("AB", {2, 3.4}, {2, 3.4});
  const auto useAndClose = [&] {
    std::vector<Field> fields;
    std::vector<std::weak_ptr<Device>> used;
    for (const BackendListing& backend : listBackends()) {
      if (backend.devices.empty() || !backend.devices.front()->info().hasF64) continue;
      used.emplace_back(backend.devices.front());
      fields.push_back(fieldOn(backend.devices.front(), scene));
    }
    REQUIRE(closeDevices());
    for (const auto& device : used) CHECK(device.expired());
    return fields;
  };
  const std::vector<Field> first = useAndClose();
  const auto threads = entriesIn("/proc/self/task");
  const auto files = entriesIn("/proc/self/fd");
  for (int round = 0; round < 3; ++round) CHECK((useAndClose() == first));
  CHECK(eventually([&] { return entriesIn("/proc/self/task") <= threads + availableThreads(); }));
  CHECK(entriesIn("/proc/self/fd") == files);
}

TEST_CASE("a device that finishes a render alone leaves no thread behind") {
  const Scene scene = sceneOf("AB", {2, 3.4}, {2, 3.4});
  REQUIRE(closeDevices());
  for (const BackendListing& backend : listBackends()) {
    if (backend.devices.empty() || !backend.devices.front()->info().hasF64) continue;
    for (int round = 0; round < 20; ++round) {
      fieldOn(backend.devices.front(), scene);
      REQUIRE(awaitDetached(0));
    }
  }
}

TEST_CASE("a crew is dropped without waiting for a driver that is starting, and starts no other") {
  std::atomic<int> searches = 0;
  std::atomic<bool> dropped = false;
  std::atomic<bool> waitedFor = false;
  const DeviceSearch slow = [&] {
    ++searches;
    waitedFor = !eventually([&] { return dropped.load(); });
    return Devices{};
  };
  auto reserve = makeGpuReserve(devicesNamed("cpu").front(), {slow, slow});
  reserve->summon(makeJob({}));
  REQUIRE(eventually([&] { return searches == 1; }));
  reserve.reset();
  dropped = true;
  REQUIRE(closeDevices());
  CHECK_FALSE(waitedFor);
  CHECK(searches == 1);
}

}  // namespace lyapunov::test
