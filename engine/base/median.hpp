#pragma once

#include <algorithm>
#include <vector>

namespace lyapunov {

/// Of an even count, the upper of the middle two. 0 if there are none.
template <class Number>
Number medianOf(std::vector<Number> values) {
  if (values.empty()) return 0;
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

}  // namespace lyapunov
