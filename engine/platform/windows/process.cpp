#include "engine/platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>

#include "engine/platform/windows/win32.hpp"

// It needs windows.h before it.
#include <shellapi.h>

namespace lyapunov {
namespace {

HANDLE handleOf(std::FILE* stream) {
  const int number = _fileno(stream);
  const std::intptr_t handle = number < 0 ? -1 : _get_osfhandle(number);
  return handle > 0 ? reinterpret_cast<HANDLE>(handle) : nullptr;  // NOLINT(performance-no-int-to-ptr)
}

void prepareStreams() {
  for (std::FILE* stream : {stdout, stderr}) {
    // A program with a window has none, unless they are redirected. Its help and errors go to its shell.
    if (handleOf(stream) == nullptr) {
      AttachConsole(ATTACH_PARENT_PROCESS);
      std::freopen(GetConsoleCP() != 0 ? "CONOUT$" : "NUL", "w+", stream);
      std::setvbuf(stream, nullptr, _IONBF, 0);
    }
    if (handleOf(stream) != nullptr) _setmode(_fileno(stream), _O_BINARY);
  }
}

struct Interruption {
  std::stop_source source;
  int status = 0;
};

/// Never destroyed, since the handler may run while the program ends.
Interruption& watchedInterruption() {
  static auto* const watched = new Interruption;
  return *watched;
}

/// Windows calls it on a new thread each time.
BOOL WINAPI onConsoleEvent(DWORD event) {
  static const auto end = std::chrono::steady_clock::now() + interruptionGrace;
  if (std::chrono::steady_clock::now() > end) leaveAtOnce(watchedInterruption().status);
  watchedInterruption().source.request_stop();
  // After the other events Windows ends the process as soon as this returns, or else in five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::vector<std::string> startProgram(int /*argc*/, char** /*argv*/) {
  prepareStreams();
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(win32::utf8(words[index]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::stop_token watchForInterruption(int status) {
  watchedInterruption().status = status;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
  return watchedInterruption().source.get_token();
}

void leaveAtOnce(int status) {
  // _Exit would call each library, which may wait for a lock that a driver's thread held.
  TerminateProcess(GetCurrentProcess(), status);
  std::_Exit(status);
}

bool errorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stderr), &mode) != 0;
}

void writeToErrors(const std::string& text) {
  const std::wstring wide = win32::wide(text);
  DWORD written = 0;
  if (errorsGoToTerminal()) {
    WriteConsoleW(handleOf(stderr), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
  } else {
    std::fputs(text.c_str(), stderr);
    std::fflush(stderr);
  }
}

std::optional<std::string> environmentValue(const char* name) {
  const std::wstring key = win32::wide(name);
  if (GetEnvironmentVariableW(key.c_str(), nullptr, 0) == 0) return std::nullopt;
  return win32::utf8(win32::filled(
      [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(key.c_str(), text, size); }));
}

void setEnvironmentValue(const char* name, const std::string& value) {
  _wputenv_s(win32::wide(name).c_str(), win32::wide(value).c_str());
}

int processId() { return static_cast<int>(GetCurrentProcessId()); }

}  // namespace lyapunov
