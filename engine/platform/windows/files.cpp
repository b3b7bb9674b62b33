#include "engine/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/platform/windows/win32.hpp"

namespace lyapunov {

OpenFile openToRead(const std::filesystem::path& path) {
  win32::Handle file = win32::open(path, GENERIC_READ);
  if (!file) throw lastFault();
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(file.get(), &facts);
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) throw SystemFault(std::errc::is_a_directory);
  return win32::readerOf(std::move(file));
}

bool seekTo(std::FILE* file, std::uint64_t offset) {
  const auto position = static_cast<std::fpos_t>(offset);
  return std::fsetpos(file, &position) == 0;
}

bool createIfAbsent(const std::filesystem::path& path) {
  if (win32::open(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL)) return true;
  const SystemFault fault = lastFault();
  if (fault.code != std::errc::file_exists) throw SystemFault(fault);
  return false;
}

std::string whyForbidden(std::string_view fileName) {
  if (fileName.find_first_of(R"(\/:*?"<>|)") != std::string_view::npos ||
      std::ranges::any_of(fileName, [](unsigned char letter) { return letter < ' '; }))
    return R"(on Windows a file's name cannot hold \ / : * ? " < > | or a control character)";
  if (fileName.ends_with('.') || fileName.ends_with(' '))
    return "on Windows a file's name cannot end with a point or a space";
  // A device keeps its name whatever extension follows.
  std::string stem(fileName.substr(0, fileName.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  const auto is = [&](const char* name) { return _stricmp(stem.c_str(), name) == 0; };
  bool isDevice = std::ranges::any_of(std::array{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, is);
  for (const char* number : {"1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"})
    isDevice |= is(fmt::format("COM{}", number).c_str()) || is(fmt::format("LPT{}", number).c_str());
  return isDevice ? fmt::format("Windows keeps the name {} for a device", stem) : "";
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
  const std::wstring whole = win32::filled(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
  return whole.empty() ? path : std::filesystem::path(whole);
}

std::filesystem::path normalPath(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const bool isShare = path.native().find_first_not_of(L"\\/") == 2;
  return absolutePath(isShare ? path : folder / path);
}

bool isHidden(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(win32::unlimited(path).c_str());
  return path.filename().native().starts_with(L'.') ||
         (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN) != 0);
}

void flushFolder(const std::filesystem::path& folder) {
  // Not every file system can, and each refuses in its own way.
  if (const win32::Handle handle = win32::open(folder, GENERIC_WRITE)) FlushFileBuffers(handle.get());
}

// A folder itself cannot be locked. A process that dies lets go of its mutex.
FolderLock::FolderLock(const std::filesystem::path& folder) {
  const win32::Handle opened = win32::open(folder, 0);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!opened || GetFileInformationByHandle(opened.get(), &facts) == 0) return;
  const std::string name = fmt::format(R"(Global\lyapunov-folder-{:x}-{:x}-{:x})", facts.dwVolumeSerialNumber,
                                       facts.nFileIndexHigh, facts.nFileIndexLow);
  handle_ = CreateMutexW(nullptr, FALSE, win32::wide(name).c_str());
  if (handle_ != nullptr) WaitForSingleObject(handle_, INFINITE);
}

FolderLock::~FolderLock() {
  if (handle_ == nullptr) return;
  ReleaseMutex(handle_);
  CloseHandle(handle_);
}

}  // namespace lyapunov
