#include "app/explorer/model/histogram.hpp"

#include <cmath>

namespace lyapunov::explorer {

ExponentSample::ExponentSample(std::span<const std::shared_ptr<const Field>> fields) {
  constexpr double wanted = 16'000;
  // Steps of the golden ratio fall in line with no width of picture.
  constexpr double goldenStep = 0.6180339887498949;
  double total = 0;
  for (const auto& field : fields) total += static_cast<double>(field->exponents.size());
  double place = 0;
  for (const auto& field : fields) {
    const auto size = static_cast<double>(field->exponents.size());
    for (auto left = std::lround(wanted * size / total); left > 0; --left) {
      place += goldenStep;
      place -= std::floor(place);
      const float exponent = field->exponents[static_cast<std::size_t>(place * size)];
      if (std::isfinite(exponent)) exponents_.push_back(exponent);
    }
  }
}

std::vector<int> ExponentSample::histogram(double least, double most, int bins) const {
  std::vector<int> counts(bins);
  for (const float exponent : exponents_) {
    const double bin = (exponent - least) / (most - least) * bins;
    if (bin >= 0 && bin < bins) ++counts[static_cast<std::size_t>(bin)];
  }
  return counts;
}

}  // namespace lyapunov::explorer
