#include <future>

#include "backends/backends.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {

// The explorer lists the devices while `auto` looks for a GPU. It matters only when the drivers first start,
// and CTest gives each test a process of its own.
TEST_CASE("two threads that start the drivers together find the same devices") {
  const auto countDevices = [] {
    std::size_t count = 0;
    for (const BackendListing& listing : listBackends()) count += listing.devices.size();
    return count;
  };
  auto other = std::async(std::launch::async, countDevices);
  const std::size_t count = countDevices();
  CHECK(other.get() == count);
}

}  // namespace lyapunov::test
