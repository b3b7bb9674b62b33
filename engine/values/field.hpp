#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/base/geometry.hpp"

namespace lyapunov {

/// Exponents in bits per step, row by row from the top. They may be infinite and are never NaN.
struct Field {
  Size size;
  std::vector<float> exponents;

  float at(int column, int row) const {
    return exponents[static_cast<std::size_t>(row) * size.width + column];
  }
  bool operator==(const Field&) const = default;
};

/// Finished rows of a render, as wide as its region, without padding. `area` is in the job's pixels.
struct Band {
  Rect area;
  std::span<const float> exponents;
};

}  // namespace lyapunov
