#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace lyapunov {

/// Such as `Linux 6.1.0 x86_64`.
std::string systemName();

std::uint64_t memoryBytes();

/// The limit that `ulimit -v` sets, which is vast if there is none.
std::int64_t addressSpaceMebibytes();

/// For memory that has not been touched yet, where the system has them.
void preferHugePages(void* start, std::size_t bytes);

}  // namespace lyapunov
