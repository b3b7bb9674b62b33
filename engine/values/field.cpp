#include "engine/values/field.hpp"

namespace lyapunov {

Field rimmedField(std::span<const float> exponents, int width) {
  Field field{.size = {width - 2, static_cast<int>(exponents.size() / width) - 2}};
  const auto addInside = [&](std::vector<float>& to, std::size_t row) {
    const auto inside = exponents.subspan(row * width + 1, field.size.width);
    to.insert(to.end(), inside.begin(), inside.end());
  };
  field.exponents.reserve(field.size.pixels());
  addInside(field.rim, 0);
  addInside(field.rim, field.size.height + 1);
  for (std::size_t row = 1; row <= static_cast<std::size_t>(field.size.height); ++row) {
    addInside(field.exponents, row);
    field.rim.insert(field.rim.end(), {exponents[row * width], exponents[(row + 1) * width - 1]});
  }
  return field;
}

}  // namespace lyapunov
