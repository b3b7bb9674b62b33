#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {

struct Finished {
  int status = 0;  ///< As a shell gives it: 128 plus the signal's number if one killed the process.
  std::string out;
  std::string err;  ///< Without the lines of progress, since the machine's load decides how many there are.
};

/// A running program, found on PATH, with its output collected. It is killed if it is not waited for.
/// Begin the command with `env NAME=value` to change its environment.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const std::filesystem::path& folder = ".");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int id() const { return id_; }
  /// On Windows, any kills it.
  void signal(int number) const;
  std::string outSoFar() const { return streams_.read("out"); }
  std::string errSoFar() const { return streams_.read("err"); }
  /// As a render does from its start. Linux only.
  bool hasFileOpenIn(const std::filesystem::path& folder) const;
  Finished wait();

 private:
  int awaitStatus();

  TempFolder streams_;
  int id_ = 0;
  std::shared_ptr<void> running_;  ///< Windows' handles.
};

Finished run(const std::vector<std::string>& command, const std::filesystem::path& folder = ".");

/// The path of one of this build's programs. The suite needs `add_dependencies` on it.
std::string builtProgram(const std::string& name = "lyapunov");

/// Runs `lyapunov` in the folder.
Finished runLyapunov(const TempFolder& folder, std::vector<std::string> arguments);

/// Runs a line of shell in the folder, with this build's programs first on PATH. Windows has no such shell,
/// so there it must be one of them, with plain or quoted words.
Finished shell(const TempFolder& folder, const std::string& line);

/// Polls the condition, and gives up on it after a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

}  // namespace lyapunov::test
