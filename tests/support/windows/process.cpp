#include "tests/support/process.hpp"

#include <csignal>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/windows/win32.hpp"

namespace lyapunov::test {
namespace {

/// A child inherits these, which are put back afterwards.
class ChangedEnvironment {
 public:
  /// Takes `env -u NAME NAME=value` off the command.
  explicit ChangedEnvironment(std::vector<std::string>& command) {
    if (command.front() != "env") return;
    auto word = command.begin() + 1;
    for (; *word == "-u" || word->find('=') != std::string::npos; ++word) {
      const std::string setting = *word == "-u" ? *++word + "=" : *word;
      const std::string name = setting.substr(0, setting.find('='));
      old_.emplace_back(name, environmentValue(name.c_str()).value_or(""));
      setEnvironmentValue(name.c_str(), setting.substr(name.size() + 1));
    }
    command.erase(command.begin(), word);
  }
  ChangedEnvironment(const ChangedEnvironment&) = delete;
  ChangedEnvironment& operator=(const ChangedEnvironment&) = delete;
  ~ChangedEnvironment() {
    for (const auto& [name, value] : old_) setEnvironmentValue(name.c_str(), value);
  }

 private:
  std::vector<std::pair<std::string, std::string>> old_;
};

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  std::vector<std::string> words = command;
  const ChangedEnvironment environment(words);
  const win32::Handle in = win32::open("NUL", GENERIC_READ);
  const win32::Handle out = win32::open(streams_.write("out", ""), GENERIC_WRITE);
  const win32::Handle err = win32::open(streams_.write("err", ""), GENERIC_WRITE);
  try {
    win32::Started started = win32::start(win32::wide(words.front()), words, {in.get(), out.get(), err.get()},
                                          0, win32::unlimited(folder).c_str());
    id_ = static_cast<int>(GetProcessId(started.process.get()));
    running_ = std::make_shared<win32::Started>(std::move(started));
  } catch (const SystemFault& fault) {
    throw failure("cannot start {}: {}", words.front(), fault.what());
  }
}

Process::~Process() {
  signal(SIGTERM);
  awaitStatus();
}

void Process::signal(int number) const {
  TerminateProcess(static_cast<win32::Started*>(running_.get())->process.get(), 128 + number);
}

int Process::awaitStatus() {
  HANDLE process = static_cast<win32::Started*>(running_.get())->process.get();
  WaitForSingleObject(process, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process, &status);
  return static_cast<int>(status);
}

Finished shell(const TempFolder& folder, const std::string& line) {
  std::vector<std::string> words;
  char quote = 0;
  bool inWord = false;
  for (const char letter : line) {
    if (quote == 0 && std::string_view(";&|<>$*").find(letter) != std::string_view::npos)
      throw failure("this needs a real shell, so tag its test [linux]: {}", line);
    if (!std::exchange(inWord, quote != 0 || letter != ' ') && inWord) words.emplace_back();
    if (letter == quote || (quote == 0 && (letter == '\'' || letter == '"'))) {
      quote = quote == 0 ? letter : '\0';
    } else if (inWord) {
      words.back() += letter;
    }
  }
  words.front() = builtProgram(words.front());
  return run(words, folder.path());
}

}  // namespace lyapunov::test
