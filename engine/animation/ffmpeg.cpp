#include "engine/animation/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// The cause comes first, and what follows from it is of no help.
constexpr std::size_t quotedLines = 2;
/// With the usual 200 KB, a frame takes dozens of switches between the two processes.
constexpr int inputBufferBytes = 4 << 20;

std::string systemText(int code) { return std::generic_category().message(code); }

/// Returns an errno value, or 0. `streams` become the child's standard input, output and error.
int spawnWith(pid_t& id, std::vector<std::string>& arguments, std::array<int, 3> streams) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  // The child must not inherit our blocked signals. In a group of its own it misses a terminal's Ctrl-C,
  // which would show as its failure.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  const int code = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, const PendingFile& file)
    : file_(file), log_(std::tmpfile(), std::fclose) {
  // -xerror makes a failed write end it with an error.
  arguments.insert(arguments.begin(),
                   {"ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "error", "-xerror"});
  // By this name ffmpeg can seek in a file that has no name yet, and never sees one of the user's.
  arguments.insert(arguments.end(), {"-y", "file:/dev/stdout"});
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (!log_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw problem("cannot start ffmpeg: " + systemText(errno));
  }
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &inputBufferBytes, sizeof inputBufferBytes);
  const int code = spawnWith(id_, arguments, {ends[0], file.descriptor(), fileno(log_.get())});
  close(ends[0]);
  input_ = ends[1];
  if (code == 0) return;
  close(input_);
  if (code != ENOENT) throw problem("cannot start ffmpeg: " + systemText(code));
  throw problem("the ffmpeg program is not on PATH")
      .advise("install it, or write frames with {}", {{"output", "frames/%04d.png"}});
}

Ffmpeg::~Ffmpeg() {
  if (id_ != 0) {
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(input_);
}

void Ffmpeg::feed(ByteSpan bytes, const std::stop_token& stop) {
  const std::stop_callback onStop(stop, [this] { shutdown(input_, SHUT_RDWR); });
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno != EINTR) {
      const std::string cause = wait(stop);
      throw problem(cause.empty() ? "ffmpeg ended before it had all the frames" : cause);
    }
  }
}

void Ffmpeg::finish(const std::stop_token& stop) {
  if (const std::string cause = wait(stop); !cause.empty()) throw problem(cause);
  if (lseek(file_.descriptor(), 0, SEEK_END) <= 0) throw problem("ffmpeg wrote nothing");
}

std::string Ffmpeg::wait(const std::stop_token& stop) {
  shutdown(input_, SHUT_WR);
  siginfo_t ending{};
  {
    // The child is not reaped yet, so its id cannot pass to another process while this may kill it.
    const std::stop_callback onStop(stop, [this] { kill(-id_, SIGKILL); });
    while (waitid(P_PID, id_, &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  }
  waitpid(std::exchange(id_, 0), nullptr, 0);
  if (stop.stop_requested()) throw interruption();
  if (ending.si_status == 0) return {};
  if (const std::string said = complaints(); !said.empty()) return "ffmpeg failed: " + said;
  return fmt::format("ffmpeg {} {}",
                     ending.si_code == CLD_EXITED ? "failed with status" : "was killed by signal",
                     ending.si_status);
}

std::string Ffmpeg::complaints() const {
  std::array<char, 1024> start{};
  std::rewind(log_.get());
  const std::string_view text(start.data(), std::fread(start.data(), 1, start.size(), log_.get()));
  std::vector<std::string_view> lines = split(trimmed(text), '\n');
  lines.resize(std::min(lines.size(), quotedLines));
  return fmt::format("{}", fmt::join(lines, "; "));
}

Error Ffmpeg::problem(const std::string& cause) const {
  return failure("cannot write '{}': {}", file_.path().string(), cause);
}

}  // namespace lyapunov
