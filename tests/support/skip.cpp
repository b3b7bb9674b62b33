#include "tests/support/skip.hpp"

#include <cstdlib>

#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

bool skipped = false;

}  // namespace

void skip(const std::string& reason) {
  if (std::getenv("LYAPUNOV_FAIL_SKIPS") != nullptr) FAIL("this test may not be skipped, but " << reason);
  WARN("skipped: " << reason);
  skipped = true;
}

bool anySkipped() { return skipped; }

}  // namespace lyapunov::test
