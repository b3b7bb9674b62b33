#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/render/sink.hpp"

namespace lyapunov {

/// Copies bands into a field that has room for them, and whose first row is the job's row `top`.
class FieldSink : public Sink {
 public:
  FieldSink(Field& field, int top) : field_(field), top_(top) {}

  Commit take(const Band& band) override {
    const std::int64_t row = band.area.top - top_;
    const std::int64_t width = field_.size.width;
    if (!band.light.empty()) {
      std::ranges::copy(band.light, field_.light.begin() + 4 * row * width);
      return {};
    }
    std::ranges::copy(band.exponents, field_.exponents.begin() + row * width);
    if (band.rim.empty()) return {};
    const auto rim = field_.rim.begin();
    if (row == 0) std::ranges::copy(band.rim.first(width), rim);
    if (row + band.area.height == field_.size.height)
      std::ranges::copy(band.rim.subspan(width, width), rim + width);
    std::ranges::copy(band.rim.subspan(2 * width), rim + 2 * (width + row));
    return {};
  }

 private:
  Field& field_;
  int top_;
};

}  // namespace lyapunov
