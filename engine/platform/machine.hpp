#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

namespace lyapunov {

#ifdef _WIN32
/// MinGW's has 64 bits, but Windows starts each thread rounding it to 53.
constexpr bool hasWideLongDouble = false;
#else
constexpr bool hasWideLongDouble = std::numeric_limits<long double>::digits >= 64;
#endif

/// Such as `Linux 6.1.0 x86_64`.
std::string systemName();

std::uint64_t memoryBytes();

/// The limit that `ulimit -v` sets, which is vast if there is none.
std::int64_t addressSpaceMebibytes();

/// For memory that has not been touched yet, where the system has them.
void preferHugePages(void* start, std::size_t bytes);

}  // namespace lyapunov
