#include "engine/platform/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "engine/platform/windows/win32.hpp"

namespace lyapunov {
namespace {

namespace fs = std::filesystem;

bool moveFile(const fs::path& from, const fs::path& to, DWORD flags = 0) {
  return MoveFileExW(win32::unlimited(from).c_str(), win32::unlimited(to).c_str(),
                     flags | MOVEFILE_WRITE_THROUGH) != 0;
}

/// As on POSIX, those who have the old file open keep it. It takes NTFS, and Windows 10 of 2017.
bool renameOverOpenFile(const fs::path& from, const fs::path& to) {
  // MinGW's headers hide these.
  constexpr auto fileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replacingAsPosixDoes = 3;
  const std::wstring name = win32::unlimited(to);
  const std::size_t nameBytes = name.size() * sizeof(wchar_t);
  std::vector<FILE_RENAME_INFO> request(2 + nameBytes / sizeof(FILE_RENAME_INFO));
  request[0].Flags = replacingAsPosixDoes;
  request[0].FileNameLength = static_cast<DWORD>(nameBytes);
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              nameBytes);
  const win32::Handle file = win32::open(from, DELETE);
  return file && SetFileInformationByHandle(file.get(), fileRenameInfoEx, request.data(),
                                            static_cast<DWORD>(request.size() * sizeof request[0])) != 0;
}

/// Elsewhere an open file can be moved, though not replaced.
bool replaceInTwoMoves(const fs::path& from, const fs::path& to) {
  const fs::path aside = fs::path(from).replace_extension(".old");
  if (!moveFile(to, aside)) return false;
  if (moveFile(from, to)) {
    DeleteFileW(win32::unlimited(aside).c_str());
    return true;
  }
  const DWORD cause = GetLastError();
  moveFile(aside, to);
  SetLastError(cause);
  return false;
}

/// A virus scanner or an indexer opens each new file for a moment.
bool patiently(const auto& attempt) {
  for (DWORD milliseconds = 1; !attempt(); milliseconds *= 2) {
    const DWORD cause = GetLastError();
    if (milliseconds > 512 || (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED))
      return false;
    Sleep(milliseconds);
  }
  return true;
}

bool markForDeletion(HANDLE file, bool marked) {
  FILE_DISPOSITION_INFO disposition{marked};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

/// Servers and the drives of cloud services cannot all be trusted to take a mark for deletion back.
bool isOnLocalNtfs(HANDLE file) {
  FILE_REMOTE_PROTOCOL_INFO remote{};
  std::array<wchar_t, MAX_PATH + 1> system{};
  return GetFileInformationByHandleEx(file, FileRemoteProtocolInfo, &remote, sizeof remote) == 0 &&
         GetVolumeInformationByHandleW(file, nullptr, 0, nullptr, nullptr, nullptr, system.data(),
                                       static_cast<DWORD>(system.size())) != 0 &&
         std::wstring_view(system.data()) == L"NTFS";
}

/// Who may use the file. Empty if that is unknown.
std::vector<char> rightsOf(const fs::path& path) {
  const std::wstring name = win32::unlimited(path);
  DWORD bytes = 0;
  GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &bytes);
  std::vector<char> rights(bytes);
  if (GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, rights.data(), bytes, &bytes) == 0) return {};
  return rights;
}

/// The file that a link leads to. Fails unless it may be replaced.
fs::path replaceable(const fs::path& path, DWORD attributes) {
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    throw SystemFault(std::errc::invalid_argument, "it is a directory");
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) throw SystemFault(std::errc::permission_denied);
  win32::Handle old;
  if (!patiently([&] { return (old = win32::open(path, DELETE)) != nullptr; })) {
    const SystemFault fault = lastFault();
    if (fault.code != std::errc::device_or_resource_busy) throw SystemFault(fault);
    throw SystemFault(fault.code, fmt::format("{}; close it there, or use another name", fault.what()));
  }
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const std::wstring end = win32::filled(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(old.get(), text, size, 0); });
  return end.empty() ? path : fs::path(end);
}

}  // namespace

Draft::Draft(const fs::path& path) : target_(absolutePath(path)) {
  const DWORD attributes = GetFileAttributesW(win32::unlimited(path).c_str());
  const bool exists = attributes != INVALID_FILE_ATTRIBUTES;
  if (!exists || (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    if (!path.has_filename()) throw SystemFault(std::errc::no_such_file_or_directory);
    if (const std::string cause = whyForbidden(path.filename().string()); !cause.empty())
      throw SystemFault(std::errc::invalid_argument, cause);
    constexpr std::size_t longestName = 255;
    if (path.filename().native().size() > longestName)
      throw SystemFault(std::errc::filename_too_long, "File name too long");
  }
  std::vector<char> rights;
  if (exists) {
    target_ = replaceable(target_, attributes);
    rights = rightsOf(target_);
  }
  SECURITY_ATTRIBUTES security{sizeof security, rights.empty() ? nullptr : rights.data(), FALSE};
  takeName([&](const fs::path& name) {
    handle_ = win32::open(name, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, &security)
                  .release();
    return handle_ != nullptr;
  });
  win32::Handle doom = isOnLocalNtfs(handle_) ? win32::open(temporary_, DELETE) : nullptr;
  if (doom && markForDeletion(doom.get(), true)) doom_ = doom.release();
}

Draft::~Draft() {
  for (HANDLE handle : {handle_, doom_}) {
    if (handle != nullptr) CloseHandle(handle);
  }
  if (temporary_.empty() || doom_ != nullptr) return;
  patiently([&] { return DeleteFileW(win32::unlimited(temporary_).c_str()) != 0; });
}

void Draft::reprieve() {
  if (doom_ == nullptr) return;
  if (!markForDeletion(doom_, false)) throw lastFault();
  CloseHandle(std::exchange(doom_, nullptr));
}

std::uint64_t Draft::size() const {
  LARGE_INTEGER bytes{};
  GetFileSizeEx(handle_, &bytes);
  return bytes.QuadPart;
}

std::optional<std::uint64_t> Draft::freeBytes() const {
  ULARGE_INTEGER free{};
  const std::wstring folder = win32::unlimited(target_.parent_path() / "");
  if (GetDiskFreeSpaceExW(folder.c_str(), &free, nullptr, nullptr) == 0) return std::nullopt;
  return free.QuadPart;
}

void Draft::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD written = 0;
    if (WriteFile(handle_, bytes.data(), win32::portionOf(bytes.size()), &written, &place) == 0)
      throw lastFault();
    bytes = bytes.subspan(written);
    offset += written;
  }
}

// Windows starts within a second of its own accord.
void Draft::startSaving(std::uint64_t /*offset*/, std::uint64_t /*count*/) {}

std::string Draft::shareWithChild() {
  reprieve();  // Nobody can open a file that is marked.
  return win32::utf8(win32::unlimited(temporary_));
}

bool Draft::syncDisk() { return false; }

void Draft::close(bool sync) {
  if (handle_ == nullptr) return;
  // The other two are from file systems that cannot sync.
  if (sync && FlushFileBuffers(handle_) == 0 && GetLastError() != ERROR_INVALID_FUNCTION &&
      GetLastError() != ERROR_NOT_SUPPORTED)
    throw lastFault();
  reprieve();
  if (CloseHandle(std::exchange(handle_, nullptr)) == 0) throw lastFault();
}

void Draft::moveTo(const fs::path& target) {
  const bool moved = patiently([&] {
    if (moveFile(temporary_, target, MOVEFILE_REPLACE_EXISTING)) return true;
    const DWORD cause = GetLastError();
    const DWORD attributes = GetFileAttributesW(win32::unlimited(target).c_str());
    SetLastError(cause);
    // A missing file has all attributes.
    return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0 &&
           (renameOverOpenFile(temporary_, target) || replaceInTwoMoves(temporary_, target));
  });
  if (moved) return temporary_.clear();
  const SystemFault fault = lastFault();
  if (fault.code != std::errc::device_or_resource_busy) throw SystemFault(fault);
  // It was opened while this was being made, which may have taken hours.
  for (int number = 2;; ++number) {
    const std::string name =
        fmt::format("{}-{}{}", target.stem().string(), number, target.extension().string());
    if (moveFile(temporary_, target.parent_path() / name)) {
      temporary_.clear();
      throw SystemFault(fault.code, fmt::format("{}, so the new one is '{}'", fault.what(), name));
    }
    if (lastFault().code != std::errc::file_exists) throw SystemFault(fault);
  }
}

}  // namespace lyapunov
