#include "engine/base/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

TEST_CASE("a tile that no device has room for is an Error that says so") {
  const auto device =
      std::ranges::find(allDevices(), "vulkan", [](const auto& one) { return one->info().backend; });
  if (device == allDevices().end()) return skip("there is no Vulkan device");
  const auto start = [&] { (*device)->borrowWorker()->start({1 << 20, 1 << 20}, {}, {}); };
  CHECK_THROWS_AS(start(), Error);
  CHECK_THROWS_WITH(start(), mentions("out of memory"));
}

}  // namespace lyapunov::test
