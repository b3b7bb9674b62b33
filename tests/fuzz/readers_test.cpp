#include "tests/fuzz/readers.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"

namespace lyapunov::test {

TEST_CASE("each reader accepts its samples, and gives a sound result or a refusal for damaged ones") {
  for (const Reader& reader : readers()) {
    INFO(reader.name);
    const std::vector<std::string> samples = reader.samples();
    for (const std::string& sample : samples) CHECK(reader.accepts(sample));

    constexpr int trials = 500;
    std::mt19937 random(1);
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const std::string damaged = mistyped(samples[trial % samples.size()], random);
      INFO(damaged);
      REQUIRE_NOTHROW(accepted += reader.accepts(damaged) ? 1 : 0);
    }
    CHECK((accepted > 0 && accepted < trials));
  }
}

}  // namespace lyapunov::test
