#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/values/field.hpp"
#include "engine/values/image.hpp"
#include "engine/values/palette.hpp"

namespace lyapunov {

struct ColourTable;

/// A palette made ready for use. It is cheap to copy, any number of threads may share it, and
/// it gives the same bytes on every machine.
class Colourer {
 public:
  /// Validates the palette.
  explicit Colourer(const Palette& palette);

  /// Colours whole rows of `width` exponents, on all cores if there are many. Each square of
  /// samples × samples exponents makes one pixel, the mean of their colours in linear light.
  void colour(std::span<const float> exponents, int width, int samples, PixelFormat format,
              std::span<std::uint8_t> pixels) const;

  Image colour(const Field& field, int samples = 1, PixelFormat format = PixelFormat::Rgb8) const;

  Rgb colourOf(float exponent) const;

 private:
  std::shared_ptr<const ColourTable> table_;
};

}  // namespace lyapunov
