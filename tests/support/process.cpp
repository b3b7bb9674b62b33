#include "tests/support/process.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "engine/base/stopwatch.hpp"

namespace lyapunov::test {
namespace {

bool isProgress(std::string_view line) {
  constexpr std::string_view start = "lyapunov: ";
  return line.starts_with(start) && line.find("%  ") == start.size() + 2 &&
         line.substr(std::min(line.find_first_not_of("0123456789.% hmins", start.size()), line.size())) ==
             "left\n";
}

/// Only a whole line such as `lyapunov: 12%  4.0 s left` is dropped, so no message can hide in one.
/// Word of a slow build is progress too.
std::string withoutProgress(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string line(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    if (!isProgress(line) && line != "lyapunov: waiting for the driver to build a kernel\n") kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

}  // namespace

Finished Process::wait() {
  const int status = awaitStatus();
  return {status, outSoFar(), withoutProgress(errSoFar())};
}

Finished run(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  return Process(command, folder).wait();
}

std::string builtProgram(const std::string& name) {
  const std::string path = LYAPUNOV_BINARY_DIR "/bin/" + name;
  return name.empty() ? path : path + LYAPUNOV_PROGRAM_SUFFIX;
}

Finished runLyapunov(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), builtProgram());
  return run(arguments, folder.path());
}

bool eventually(const std::function<bool()>& condition) {
  const Stopwatch watch;
  while (!condition()) {
    if (watch.seconds() > 60) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace lyapunov::test
