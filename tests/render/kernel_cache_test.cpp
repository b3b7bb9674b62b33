#include "backends/kernel_cache.hpp"

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("a kernel is built once, and dropped only when it is the longest unused of too many") {
  KernelCache<int> cache;
  int builds = 0;
  const auto get = [&](int period) { return cache.get({.period = period}, [&] { return ++builds; }); };
  const auto held = get(2);
  for (int period = 3; period < 3 + static_cast<int>(KernelCache<int>::capacity); ++period) {
    get(1);
    get(period);
  }
  CHECK(*get(1) == 2);
  CHECK(*get(2) > 2);
  CHECK(*held == 1);
}

}  // namespace lyapunov::test
