#pragma once

#include <sys/resource.h>

#include <cstdint>

namespace lyapunov {

/// The limit that `ulimit -v` sets, which is vast if there is none.
inline std::int64_t addressSpaceMebibytes() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return static_cast<std::int64_t>(limit.rlim_cur >> 20);
}

}  // namespace lyapunov
