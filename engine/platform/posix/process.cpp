#include "engine/platform/process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lyapunov {

std::vector<std::string> startProgram(int argc, char** argv) {
  // An output file would otherwise take a closed stream's number, and receive its messages.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then shows as a failed write too.
#ifdef __GLIBC__
  // Each band of a picture frees buffers that the next needs, and glibc would hand them back to the system in
  // between. These are the most that its own thresholds grow to.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  return {argv + 1, argv + argc};
}

// Waiting for signals on a thread, unlike a handler, cannot be displaced by a driver's compiler.
std::stop_token watchForInterruption(int status) {
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  struct sigaction hangUp {};
  sigaction(SIGHUP, nullptr, &hangUp);
  if (hangUp.sa_handler != SIG_IGN) sigaddset(&watched, SIGHUP);  // nohup ignores it.
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);

  std::stop_source source;
  std::thread([watched, source, status]() mutable {
    int number = 0;
    sigwait(&watched, &number);
    source.request_stop();
    const auto end = std::chrono::steady_clock::now() + interruptionGrace;
    while (std::chrono::steady_clock::now() < end) sigwait(&watched, &number);
    leaveAtOnce(status);
  }).detach();
  return source.get_token();
}

void leaveAtOnce(int status) { std::_Exit(status); }

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

void writeToErrors(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::optional<std::string> environmentValue(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

void setEnvironmentValue(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

int processId() { return getpid(); }

}  // namespace lyapunov
