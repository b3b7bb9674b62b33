#pragma once

#include <algorithm>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// Runs a line of shell in the folder, with this build's programs first on PATH.
inline Finished shell(const TempFolder& folder, const std::string& line) {
  return run({"sh", "-c", "PATH=$0:$PATH; " + line, builtProgram("")}, folder.path());
}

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
