#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// Runs a line of shell in the folder, with this build's programs first on PATH. Progress is left out of
/// its stderr, since how much there is depends on the machine's load.
inline Finished shell(const TempFolder& folder, const std::string& line) {
  Finished finished = run({"sh", "-c", "PATH=$0:$PATH; " + line, builtProgram("")}, folder.path());
  std::string_view rest = finished.err;
  std::string messages;
  while (!rest.empty()) {
    const std::string_view each = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    if (!each.starts_with("[#") && !each.starts_with("[..")) messages += each;
    rest.remove_prefix(each.size());
  }
  finished.err = messages;
  return finished;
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
