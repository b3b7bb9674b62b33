#pragma once

#include <algorithm>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// The line's stdout. It must succeed and say nothing on stderr.
inline std::string succeed(const TempFolder& folder, const std::string& line) {
  const Finished finished = shell(folder, line);
  INFO(line);
  INFO(finished.err);
  REQUIRE(finished.err.empty());
  REQUIRE(finished.status == 0);
  return finished.out;
}

/// The one line with which a program must have ended.
inline std::string onlyMessage(const Finished& finished, int status) {
  INFO(finished.err);
  CHECK(finished.status == status);
  CHECK(finished.out.empty());
  CHECK(finished.err.starts_with("lyapunov: "));
  CHECK(std::count(finished.err.begin(), finished.err.end(), '\n') == 1);
  return finished.err;
}

}  // namespace lyapunov::test
