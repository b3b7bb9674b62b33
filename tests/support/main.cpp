#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#include <cstdlib>

int main(int argc, char** argv) {
  // Built kernels go under the build folder, not into the cache of whoever runs the tests.
  setenv("XDG_CACHE_HOME", LYAPUNOV_BINARY_DIR "/tests/cache", 1);
  return Catch::Session().run(argc, argv);
}
