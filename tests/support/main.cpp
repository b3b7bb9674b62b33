#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#include "engine/platform/process.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): it would fail the test, as it should.
int main(int argc, char** argv) {
  // Built kernels go under the build folder, not into the cache of whoever runs the tests.
  lyapunov::setEnvironmentValue("XDG_DATA_HOME", LYAPUNOV_BINARY_DIR "/tests/data");
  lyapunov::setEnvironmentValue("XDG_CACHE_HOME", LYAPUNOV_BINARY_DIR "/tests/cache");
  const int status = Catch::Session().run(argc, argv);
  if (!lyapunov::test::closeDevices() || status != 0) return 1;
  return lyapunov::test::anySkipped() ? LYAPUNOV_SKIP_STATUS : 0;
}
