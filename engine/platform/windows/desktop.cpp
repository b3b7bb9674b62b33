#include "engine/platform/desktop.hpp"

#include <io.h>

#include <cstdio>

#include "engine/platform/windows/win32.hpp"

namespace lyapunov {
namespace {

bool isWindowProgram() {
  const auto* image = reinterpret_cast<const char*>(GetModuleHandleW(nullptr));
  const char* headers = image + reinterpret_cast<const IMAGE_DOS_HEADER*>(image)->e_lfanew;
  return reinterpret_cast<const IMAGE_NT_HEADERS*>(headers)->OptionalHeader.Subsystem ==
         IMAGE_SUBSYSTEM_WINDOWS_GUI;
}

}  // namespace

std::vector<std::string> driveRoots() {
  std::vector<std::string> roots;
  const DWORD drives = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((drives >> (letter - 'A') & 1) != 0) roots.push_back({letter, ':', '\\'});
  }
  return roots;
}

std::vector<std::filesystem::path> scriptFonts() {
  const auto fonts = std::filesystem::path(win32::filled(GetWindowsDirectoryW)) / "Fonts";
  return {fonts / "msyh.ttc", fonts / "malgun.ttf", fonts / "segoeui.ttf", fonts / "LeelawUI.ttf"};
}

void leaveConsole() { FreeConsole(); }

void showIfUnseen(const std::string& error) {
  // Of the character devices, only a console has a reader.
  const bool redirected = _fileno(stderr) >= 0 && _isatty(_fileno(stderr)) == 0;
  if (!isWindowProgram() || redirected || GetConsoleCP() != 0) return;
  MessageBoxW(nullptr, win32::wide(error).c_str(), L"Lyapunov", MB_ICONERROR | MB_SETFOREGROUND);
}

}  // namespace lyapunov
