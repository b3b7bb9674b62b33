#include "app/program/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "app/program/command_line.hpp"
#include "app/program/parser.hpp"
#include "app/program/shader_cache.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/printable.hpp"
#include "engine/base/version.hpp"
#include "engine/platform/desktop.hpp"
#include "engine/platform/process.hpp"

namespace lyapunov {
namespace {

constexpr int failedStatus = 1;
constexpr int badInputStatus = 2;
constexpr int interruptedStatus = 130;

}  // namespace

int runCommandLine(const CommandSet& program, const std::vector<std::string>& words, Invocation& invocation) {
  Request request = parseCommandLine(program, words);
  int status = 0;
  if (request.command != nullptr) {
    invocation.arguments = std::move(request.arguments);
    status = request.command->run(invocation);
  } else if (request.help.empty()) {
    fmt::print("{} {}\nbackends: {}\n", program.name, version(), fmt::join(builtBackends(), ", "));
  } else {
    fmt::print("{}", request.help);
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw failure("cannot write to standard output: {}", std::generic_category().message(errno));
  }
  return status;
}

int runProgram(const CommandSet& program, int argc, char** argv) {
  int status = 0;
  try {
    const std::vector<std::string> words = startProgram(argc, argv);
    avoidFullShaderCache();
    Invocation invocation;
    invocation.stop = watchForInterruption(interruptedStatus);
    status = runCommandLine(program, words, invocation);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    const Ending ending = endingOf(error);
    tell(ending.message);
    if (ending.status != interruptedStatus) showIfUnseen(ending.message);
    status = ending.status;
  }
  constexpr double leavingSeconds = 0.005;
  if (!awaitDetached(leavingSeconds)) leaveAtOnce(status);
  return status;
}

Ending endingOf(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  const std::string message = messageOf(error, optionWords);
  if (known == nullptr || known->kind() == Error::Kind::Failed) return {failedStatus, message};
  return {known->kind() == Error::Kind::BadInput ? badInputStatus : interruptedStatus, message};
}

void tell(std::string_view message) {
  // Messages quote files and their names, whose control characters would act on the terminal.
  writeToErrors(fmt::format("lyapunov: {}\n", printable(message)));
}

}  // namespace lyapunov
