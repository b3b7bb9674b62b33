#include <atomic>
#include <thread>

#include "backends/backends.hpp"
#include "backends/gpu_reserve.hpp"
#include "engine/measure/probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

std::shared_ptr<Device> pretendGpu(const std::shared_ptr<Device>& real, const std::string& backend,
                                   const std::string& uuid,
                                   std::function<void(std::string_view)> beforeCall = {}) {
  const DeviceInfo info{
      .backend = backend, .name = uuid, .kind = DeviceInfo::Kind::DiscreteGpu, .uuid = uuid};
  return std::make_shared<ProxyDevice>(real, info, smallAppetite(4000, 16, false), std::move(beforeCall));
}

DeviceSearch finding(const Devices& devices) {
  return [devices] { return devices; };
}

Devices answerTo(Reserve& reserve, const Job& job) {
  reserve.summon(job);
  REQUIRE(eventually([&] { return !reserve.starting(); }));
  return reserve.ready(job);
}

}  // namespace

TEST_CASE("the reserve holds each sound GPU that gives the processor's bits, once") {
  const Devices processors = devicesNamed("cpu");
  const auto& best = processors.front();
  const auto first = pretendGpu(best, "opencl", "one");
  const auto second = pretendGpu(best, "vulkan", "two");
  const auto starved = pretendGpu(best, "opencl", "two", [](std::string_view) { throw std::bad_alloc(); });
  Devices later{pretendGpu(best, "vulkan", "one"), pretendGpu(best, "vulkan", ""), second};
  if (fusesFma(*best, Precision::F64) != fusesFma(*processors.back(), Precision::F64)) {
    later.push_back(pretendGpu(processors.back(), "vulkan", "unfused"));
  }
  const auto reserve = makeGpuReserve(best, {finding({starved, first, best}), finding(later)}, 0);
  const Job job = makeJob({});
  const Job other = makeJob({.pattern = "AAB"});
  CHECK(reserve->ready(job).empty());
  CHECK(answerTo(*reserve, job) == Devices{first});
  CHECK(answerTo(*reserve, other) == Devices{first, second});
  CHECK(answerTo(*reserve, job) == Devices{first, second});
}

TEST_CASE("another backend's driver is started at once only if no discrete GPU has been found") {
  const auto best = devicesNamed("cpu").front();
  const auto discrete = pretendGpu(best, "vulkan", "one");
  const auto another = pretendGpu(best, "opencl", "two");
  const auto integrated = std::make_shared<ProxyDevice>(
      best, DeviceInfo{.kind = DeviceInfo::Kind::IntegratedGpu, .uuid = "three"},
      smallAppetite(4000, 16, false));
  const auto reserveWith = [&](const Devices& first) {
    return makeGpuReserve(best, {finding(first), finding({another})}, 1e9);
  };
  const Job job = makeJob({});
  CHECK(answerTo(*reserveWith({}), job) == Devices{another});
  CHECK(answerTo(*reserveWith({integrated}), job) == Devices{integrated, another});
  const auto reserve = reserveWith({discrete});
  CHECK(answerTo(*reserve, job) == Devices{discrete});
  CHECK(answerTo(*reserve, job) == Devices{discrete});
}

TEST_CASE("a small job starts no driver, and a long one is joined without changing a bit") {
  const auto best = devicesNamed("cpu").front();
  std::atomic<bool> searched = false;
  const DeviceSearch search = [&] {
    searched = true;
    return Devices{pretendGpu(best, "opencl", "one")};
  };
  const auto reserve = makeGpuReserve(best, {search});
  renderField(makeJob(sceneOf("AB", {2, 4}, {2, 4}, {16, 8})), {{best}, 0, reserve});
  CHECK_FALSE(searched);

  const Scene scene = sceneOf("AB", {2, 4}, {2, 4}, {1280, 720});
  const Job job = makeJob(scene);
  // This processor crawls until the GPU is ready, which makes the job a long one on any machine.
  const auto crawling =
      std::make_shared<ProxyDevice>(best, best->info(), smallAppetite(256, 8, false), [&](std::string_view) {
        if (reserve->ready(job).empty()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      });
  const RenderedField shared = renderField(job, {{crawling}, 0, reserve});
  CHECK(shared.report.contributions.size() == 2);
  CHECK((shared.field == fieldOn(best, scene)));
}

TEST_CASE("a backend or device that is not there is an error that lists those that are") {
  CHECK_THROWS_WITH(chooseCrew("cuda", Precision::F64),
                    mentions("'cuda' is not a backend; use auto, cpu, opencl, vulkan"));
  CHECK_THROWS_WITH(chooseCrew("cpu:9", Precision::F64), mentions("no device matches 'cpu:9'; use cpu:0"));
  CHECK(chooseCrew("CPU:Highway", Precision::F64).devices.at(0)->info().id() == "cpu:0");
}

}  // namespace lyapunov::test
