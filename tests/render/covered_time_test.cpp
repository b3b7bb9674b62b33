#include "engine/render/covered_time.hpp"

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("overlapping kernels count once, however many there are and though they end out of order") {
  CoveredTime time;
  CHECK_FALSE(time.seconds());
  constexpr int rounds = 10 * CoveredTime::mostDisorder;
  for (int round = 0; round < rounds; ++round) {
    const double start = 10.0 * round;
    time.add({start + 1, start + 2});
    time.add({start + 3, start + 5});
    time.add({start, start + 4});
    time.add({start + 7, start + 8});
  }
  CHECK(time.seconds() == 6.0 * rounds);
}

}  // namespace lyapunov::test
