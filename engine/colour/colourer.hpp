#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/colour/shading.hpp"
#include "engine/values/field.hpp"
#include "engine/values/image.hpp"
#include "engine/values/palette.hpp"

namespace lyapunov {

struct ColourTable;

/// GCC and Clang's own four-lane type: one pixel's channels, on any processor.
using Rgba = float __attribute__((vector_size(16)));

/// A palette made ready for use. It is cheap to copy, any number of threads may share it, and
/// it gives the same bytes on every machine.
class Colourer {
 public:
  /// Validates the palette.
  explicit Colourer(const Palette& palette);

  /// The same palette under another light, or none.
  Colourer lit(const std::optional<Shading>& shading) const;

  /// Colours whole rows of `width` exponents, on all cores if there are many. Each square of
  /// samples × samples exponents makes one pixel, the mean of their colours in linear light. Without
  /// a `rim`, as a Field has it, the outermost are lit by their slopes from within.
  void colour(std::span<const float> exponents, int width, int samples, PixelFormat format,
              std::span<std::uint8_t> pixels, std::span<const float> rim = {}) const;

  /// Its light, if it has that, and else its exponents.
  void colour(const Band& band, int samples, PixelFormat format, std::span<std::uint8_t> pixels) const;
  /// The linear light of each exponent, where a pixel has `samples` a side. If the pixels are `scattered`,
  /// those side by side in the band are not neighbours.
  std::vector<Rgba> lightOfSamples(const Band& band, int samples, bool scattered) const;

  Image colour(const Field& field, int samples = 1, PixelFormat format = PixelFormat::Rgb8) const;

  Rgb colourOf(float exponent) const;

 private:
  std::shared_ptr<const ColourTable> table_;
  std::optional<Shading> shading_;
};

}  // namespace lyapunov
