#include "engine/platform/machine.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <memory>

namespace lyapunov {

std::string systemName() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

std::uint64_t memoryBytes() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::int64_t addressSpaceMebibytes() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return static_cast<std::int64_t>(limit.rlim_cur >> 20);
}

void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t hugePage = 2 << 20;
  if (std::align(hugePage, hugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % hugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace lyapunov
