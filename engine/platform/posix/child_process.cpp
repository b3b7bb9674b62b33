#include "engine/platform/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "engine/platform/fault.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#endif

namespace lyapunov {
namespace {

/// With the usual 200 KB, a frame takes dozens of switches between the two processes.
constexpr int inputBufferBytes = 4 << 20;

/// Returns an errno value, or 0. `streams` become the child's standard input, output and error.
int spawnWith(pid_t& id, std::vector<std::string> arguments, std::array<int, 3> streams) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  // The child must not inherit our blocked signals, nor be in the terminal's group.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
#ifdef __APPLE__
  char** const environ = *_NSGetEnviron();
#endif
  const int code = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

/// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
std::array<int, 2> socketEnds() {
  std::array<int, 2> ends{};
#ifdef SOCK_CLOEXEC
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw lastFault();
#else
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw lastFault();
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#endif
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &inputBufferBytes, sizeof inputBufferBytes);
  return ends;
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& words, const Draft& output)
    : log_(std::tmpfile()) {
  if (!log_) throw SystemFault(std::errc::io_error, lastFault().what());
  const std::array<int, 2> ends = socketEnds();
  const int code = spawnWith(process_, words, {ends[0], output.handle(), fileno(log_.get())});
  close(ends[0]);
  input_ = ends[1];
  if (code == 0) return;
  close(input_);
  throw SystemFault(static_cast<std::errc>(code));
}

ChildProcess::~ChildProcess() {
  if (process_ != noHandle) {
    kill(-process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(input_);
}

bool ChildProcess::feed(std::span<const std::uint8_t> bytes, const std::stop_token& stop) {
  const std::stop_callback onStop(stop, [this] { shutdown(input_, SHUT_RDWR); });
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

ChildProcess::Ending ChildProcess::wait(const std::stop_token& stop) {
  if (process_ == noHandle) throw SystemFault(std::errc::no_child_process);
  shutdown(input_, SHUT_WR);
  siginfo_t ending{};
  {
    // The child is not reaped yet, so its id cannot pass to another process while this may kill it.
    const std::stop_callback onStop(stop, [this] { kill(-process_, SIGKILL); });
    while (waitid(P_PID, process_, &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  }
  waitpid(std::exchange(process_, noHandle), nullptr, 0);
  return {ending.si_status, ending.si_code != CLD_EXITED};
}

}  // namespace lyapunov
