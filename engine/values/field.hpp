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
  /// Empty, or the exponents just outside, which relief needs: the row above and the row below, and then the
  /// left and the right neighbour of each row in turn.
  std::vector<float> rim{};
  /// A volume has no exponents, but four numbers for each ray, as a Band has them.
  std::vector<float> light{};

  float at(int column, int row) const {
    return exponents[static_cast<std::size_t>(row) * size.width + column];
  }
  bool operator==(const Field&) const = default;
};

/// Finished rows of a render, as wide as its region, without padding. `area` is in the job's pixels.
struct Band {
  Rect area;
  std::span<const float> exponents;
  std::span<const float> rim{};  ///< As a Field has it.
  /// With `samples` at auto, each pixel's red, green, blue and alpha in linear light. Any exponents are then
  /// those of the pixels' centres. In a volume, the same for each sample, and no exponents.
  std::span<const float> light{};
};

/// The inside of rows of `width` exponents, with the outermost as its rim.
Field rimmedField(std::span<const float> exponents, int width);

}  // namespace lyapunov
