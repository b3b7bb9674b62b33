#include "engine/platform/machine.hpp"

#include <fmt/format.h>

#include <limits>

#include "engine/platform/shared_library.hpp"
#include "engine/platform/windows/win32.hpp"

namespace lyapunov {

std::string systemName() {
  // GetVersionEx gives no version later than the program's manifest names.
  OSVERSIONINFOW version{sizeof version};
  if (const auto ask = SharedLibrary("ntdll.dll").find<LONG(WINAPI*)(OSVERSIONINFOW*)>("RtlGetVersion"))
    ask(&version);
  SYSTEM_INFO system{};
  GetNativeSystemInfo(&system);
  return fmt::format("Windows {}.{}.{} {}", version.dwMajorVersion, version.dwMinorVersion,
                     version.dwBuildNumber,
                     system.wProcessorArchitecture == PROCESSOR_ARCHITECTURE_ARM64 ? "arm64" : "x86_64");
}

std::uint64_t memoryBytes() {
  MEMORYSTATUSEX memory{sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

std::int64_t addressSpaceMebibytes() { return std::numeric_limits<std::int64_t>::max() >> 20; }

// They take a privilege that users do not have.
void preferHugePages(void* /*start*/, std::size_t /*bytes*/) {}

}  // namespace lyapunov
