#include "app/program/program.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/program/command_line.hpp"
#include "app/program/parser.hpp"
#include "app/program/shader_cache.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/printable.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/version.hpp"

namespace lyapunov {
namespace {

constexpr int failedStatus = 1;
constexpr int badInputStatus = 2;
constexpr int interruptedStatus = 130;

/// An output file would otherwise take a closed stream's number, and receive its messages.
void occupyClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

/// Each band of a picture frees buffers that the next needs, and glibc would hand them back to the system in
/// between. These are the most that its own thresholds grow to.
void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

/// Waiting for signals on a thread, unlike a handler, cannot be displaced by a driver's compiler.
std::stop_token watchSignals() {
  // A closed pipe and a limit on file size then show as failed writes.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hangUp {};
  sigaction(SIGHUP, nullptr, &hangUp);
  if (hangUp.sa_handler != SIG_IGN) sigaddset(&watched, SIGHUP);  // nohup ignores it.
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);

  const std::stop_source source;
  std::thread([watched, source] {
    int number = 0;
    sigwait(&watched, &number);
    source.request_stop();
    // A later signal ends a program that is stuck. One that comes at once, as from `timeout`, must not cut
    // the removal of unfinished files short.
    constexpr double graceSeconds = 1;
    for (const Stopwatch watch; watch.seconds() < graceSeconds;) sigwait(&watched, &number);
    std::_Exit(interruptedStatus);
  }).detach();
  return source.get_token();
}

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
    occupyClosedStreams();
    keepFreedMemory();
    avoidFullShaderCache();
    Invocation invocation;
    invocation.stop = watchSignals();
    status = runCommandLine(program, {argv + 1, argv + argc}, invocation);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    const Ending ending = endingOf(error);
    tell(ending.message);
    status = ending.status;
  }
  constexpr double leavingSeconds = 0.005;
  if (!awaitDetached(leavingSeconds)) std::_Exit(status);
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
  std::fputs(fmt::format("lyapunov: {}\n", printable(message)).c_str(), stderr);
}

}  // namespace lyapunov
