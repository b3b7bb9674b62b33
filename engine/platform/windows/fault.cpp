#include "engine/platform/fault.hpp"

#include <array>

#include "engine/platform/windows/win32.hpp"

namespace lyapunov {

SystemFault lastFault() {
  using enum std::errc;
  const DWORD code = GetLastError();
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      return SystemFault(no_such_file_or_directory);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return SystemFault(file_exists);
    case ERROR_ACCESS_DENIED:
      return SystemFault(permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return SystemFault(no_space_on_device);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return {device_or_resource_busy, "it is open in another program"};
    default:
      break;
  }
  std::array<wchar_t, 512> buffer{};
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                 nullptr, code, 0, buffer.data(), static_cast<DWORD>(buffer.size()), nullptr);
  std::string text = win32::utf8(buffer.data());
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return {io_error, text.empty() ? "Windows error " + std::to_string(code) : text};
}

}  // namespace lyapunov
