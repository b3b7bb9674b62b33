// RADV_FORCE_FAMILY gives a Radeon that runs nothing, but compiles as a real one does.
#include <bit>
#include <cstdint>

#include <fmt/format.h>

#include "backends/vulkan/connection.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {

/// Hidden, since the test below runs it with that device.
TEST_CASE("the null Radeon compiles a formula", "[.radv]") {
  Scene scene;
  setFormula(scene, "r*sin(x) + exp(x)");
  const auto instance = std::make_shared<vulkan::Instance>();
  const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_1};
  instance->handle = instance->context.createInstance({.pApplicationInfo = &application});
  for (const auto& device : instance->handle.enumeratePhysicalDevices()) {
    if (!mentions("RADV").match(device.getProperties().deviceName.data())) continue;
    CHECK(vulkan::Connection({instance, device}).built(programFor(makeJob(scene), Form::Formula)));
    return;
  }
  skip("Vulkan has no RADV driver");
}

TEST_CASE("a Radeon's machine code keeps the parts of split constants apart") {
  const std::string family = GENERATE("RADV_FORCE_FAMILY=navi21", "RADV_FORCE_FAMILY=polaris10");
  const Finished finished = run({"env", family, "RADV_DEBUG=shaders,nocache", "ASAN_OPTIONS=detect_leaks=0",
                                 std::string(LYAPUNOV_BINARY_DIR) + "/tests/test-vulkan", "[radv]"});
  if (mentions("no RADV driver").match(finished.out)) return skip("Vulkan has no RADV driver");
  INFO(family << finished.out);
  REQUIRE(finished.status == 0);
  const std::size_t listing = finished.err.find("disasm:");
  REQUIRE(listing != std::string::npos);
  // The small parts of pi / 2 and ln 2. A sum of parts has the high word of the largest.
  for (const double part : {-6.077100506303966e-11, -2.0222662487959506e-21, 4.2009150726810846e-11}) {
    const auto high = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(part) >> 32);
    const auto has = [&](std::uint32_t word) {
      return finished.err.find(fmt::format("{:#x}", word), listing) != std::string::npos;
    };
    CAPTURE(part);
    CHECK((has(high) || has(high ^ 0x80000000U)));
  }
}

}  // namespace lyapunov::test
