#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "engine/base/error.hpp"

namespace lyapunov::test {

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams_.write("err", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int problem = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0)
    throw failure("cannot start {}: {}", command[0], std::generic_category().message(problem));
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

bool Process::hasFileOpenIn(const std::filesystem::path& folder) const {
  std::error_code gone;
  for (std::filesystem::directory_iterator link(fmt::format("/proc/{}/fd", id_), gone), end; link != end;
       link.increment(gone)) {
    if (std::filesystem::read_symlink(*link, gone).parent_path() == std::filesystem::canonical(folder))
      return true;
  }
  return false;
}

int Process::awaitStatus() {
  int status = 0;
  if (id_ == 0 || waitpid(id_, &status, 0) != id_) throw failure("there is no process to wait for");
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Finished shell(const TempFolder& folder, const std::string& line) {
  return run({"sh", "-c", "PATH=$0:$PATH; " + line, builtProgram("")}, folder.path());
}

}  // namespace lyapunov::test
