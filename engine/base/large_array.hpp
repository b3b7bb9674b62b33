#pragma once

#include <sys/mman.h>

#include <memory>

namespace lyapunov {

/// Uninitialised, and in huge pages where the system has them. Touching small ones for the first time takes
/// longer than colouring the exponents that they hold.
template <class Element>
std::unique_ptr<Element[]> largeArray(std::size_t count) {
  auto array = std::make_unique_for_overwrite<Element[]>(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t hugePage = 2 << 20;
  void* start = array.get();
  std::size_t bytes = count * sizeof(Element);
  if (std::align(hugePage, hugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % hugePage, MADV_HUGEPAGE);
#endif
  return array;
}

}  // namespace lyapunov
