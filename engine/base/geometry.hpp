#pragma once

#include <cstdint>

namespace lyapunov {

struct Size {
  int width = 0;
  int height = 0;

  std::int64_t pixels() const { return std::int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// Row 0 is the top.
struct Rect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  Size size() const { return {width, height}; }
  std::int64_t pixels() const { return size().pixels(); }
  bool operator==(const Rect&) const = default;
};

template <class Integer>
constexpr Integer divideUp(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

template <class Integer>
constexpr Integer roundUp(Integer value, Integer multiple) {
  return divideUp(value, multiple) * multiple;
}

}  // namespace lyapunov
