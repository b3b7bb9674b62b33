#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/platform/fault.hpp"
#include "engine/platform/files.hpp"

namespace lyapunov::win32 {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring wide(std::string_view utf8);
std::string utf8(std::wstring_view text);

/// From one of the functions that fill a buffer and return the length, or else the size that they need.
std::wstring filled(const auto& fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const std::size_t length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
    text.resize(2 * length);
  }
}

/// The path in the form that may be longer than 260 characters, whatever the system's settings.
std::wstring unlimited(const std::filesystem::path& path);

/// Opens a file or a folder, and lets others do anything with it. Null on failure.
Handle open(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
            DWORD flags = FILE_FLAG_BACKUP_SEMANTICS, SECURITY_ATTRIBUTES* security = nullptr);

/// Throws a SystemFault.
OpenFile readerOf(Handle file);

/// How many of these bytes to write at once.
inline DWORD portionOf(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 24));
}

struct Started {
  Handle process;
  Handle job;  ///< Closing it kills the process and its children.
};

/// The program inherits its standard input, output and error, and no other handle. Throws a SystemFault.
Started start(const std::wstring& program, const std::vector<std::string>& words,
              const std::array<HANDLE, 3>& streams, DWORD flags, const wchar_t* folder = nullptr);

}  // namespace lyapunov::win32
