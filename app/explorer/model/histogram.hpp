#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/values/field.hpp"

namespace lyapunov::explorer {

/// The finite exponents of some thousands of pixels, spread evenly over a picture.
class ExponentSample {
 public:
  ExponentSample() = default;
  explicit ExponentSample(std::span<const std::shared_ptr<const Field>> fields);

  /// How many lie in each of `bins` equal steps from `least` to `most`. Those outside are left out.
  std::vector<int> histogram(double least, double most, int bins) const;

 private:
  std::vector<float> exponents_;
};

}  // namespace lyapunov::explorer
