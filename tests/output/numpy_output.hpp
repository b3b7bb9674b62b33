#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// What the statements print, with NumPy as `np`.
inline std::string printedByNumpy(const TempFolder& folder, const std::string& statements) {
  const Finished python =
      run({LYAPUNOV_NUMPY_PYTHON, "-c", "import numpy as np\n" + statements}, folder.path());
  INFO(python.err);
  REQUIRE(python.status == 0);
  return python.out;
}

}  // namespace lyapunov::test
