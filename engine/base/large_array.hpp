#pragma once

#include <memory>

#include "engine/platform/machine.hpp"

namespace lyapunov {

/// Uninitialised, and in huge pages where the system has them. Touching small ones for the first time takes
/// longer than colouring the exponents that they hold.
template <class Element>
std::unique_ptr<Element[]> largeArray(std::size_t count) {
  auto array = std::make_unique_for_overwrite<Element[]>(count);
  preferHugePages(array.get(), count * sizeof(Element));
  return array;
}

}  // namespace lyapunov
