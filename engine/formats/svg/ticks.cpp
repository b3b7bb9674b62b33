#include "engine/formats/svg/ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "engine/base/maths.hpp"

namespace lyapunov {
namespace {

/// Ticks are whole numbers times a power of ten, and their labels are made from those digits, so that a deep
/// zoom shows no rounding noise.
std::string tickLabel(std::int64_t digits, int power, bool scientific) {
  std::string text = fmt::format("{}", std::abs(digits));
  if (digits == 0 && (scientific || power >= 0)) return text;
  if (scientific) {
    const int exponent = power + static_cast<int>(text.size()) - 1;
    text.erase(text.find_last_not_of('0') + 1);
    text = fmt::format("{}{}{}e{}", text[0], text.size() > 1 ? "." : "", text.substr(1), exponent);
  } else if (power >= 0) {
    text.append(power, '0');
  } else {
    text = fmt::format("{:0>{}}", text, 1 - power);
    text.insert(text.size() + power, 1, '.');
  }
  return digits < 0 ? '-' + text : text;
}

double tickValue(std::int64_t digits, int power) {
  const std::string text = fmt::format("{}e{}", digits, power);
  double value = NAN;  // Stays so past the range of a double.
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

std::vector<Tick> roundTicks(double from, double to, int most) {
  const auto [low, high] = std::minmax(from, to);
  const double span = high - low;
  if (!std::isnormal(span) || most < 1) return {};
  // An end that was computed may miss its round value by a rounding.
  const double slack = span * 1e-9;
  const double largest = std::max(std::abs(low), std::abs(high));
  const bool scientific = largest >= 1e7 || largest < 1e-4;
  // A double holds no more than 16 digits.
  const double finest = std::max(span / (most + 1.0), largest * 1e-15);

  for (auto power = static_cast<int>(std::floor(maths::log10(finest)));; ++power) {
    for (const int factor : {1, 2, 5}) {
      const double step = tickValue(factor, power);
      if (std::isnan(step)) return {};
      std::vector<Tick> ticks;
      const auto last = static_cast<std::int64_t>(high / step) + 2;
      for (auto index = static_cast<std::int64_t>(low / step) - 2; index <= last && std::ssize(ticks) <= most;
           ++index) {
        const double value = tickValue(index * factor, power);
        if (value >= low - slack && value <= high + slack) {
          ticks.push_back({value, tickLabel(index * factor, power, scientific)});
        }
      }
      if (std::ssize(ticks) <= most) return ticks;
    }
  }
}

}  // namespace lyapunov
