#include "engine/base/geometric.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace lyapunov {
namespace {

/// Within this of zero, the series below are complete to 1e-18.
constexpr double seriesReach = 0.35;

/// 2 artanh(x / (2 + x)).
double logSeries(double excess) {
  const double ratio = excess / (2 + excess);
  double sum = 0;
  for (int odd = 27; odd > 0; odd -= 2) sum = sum * ratio * ratio + 1.0 / odd;
  return 2 * ratio * sum;
}

double expSeries(double power) {
  static constexpr auto coefficients = [] {
    std::array<double, 14> terms{};
    double factorial = 1;
    for (std::size_t order = 1; order <= terms.size(); ++order)
      terms[terms.size() - order] = 1 / (factorial *= static_cast<double>(order));
    return terms;
  }();
  double sum = 0;
  for (const double coefficient : coefficients) sum = (sum + coefficient) * power;
  return sum;
}

/// The value as a power of two, and the natural logarithm of what that leaves.
std::pair<int, double> splitLog(double value) {
  int twos = 0;
  const double mantissa = std::frexp(value, &twos);
  return mantissa < 2.0 / 3 ? std::pair(twos - 1, logSeries(2 * mantissa - 1))
                            : std::pair(twos, logSeries(mantissa - 1));
}

}  // namespace

double naturalLog(double value) {
  const auto [twos, rest] = splitLog(value);
  return twos * std::numbers::ln2 + rest;
}

double binaryLog(double value) {
  const auto [twos, rest] = splitLog(value);
  return twos + rest * std::numbers::log2e;
}

double naturalExp(double power) {
  const double twos = std::floor(power * std::numbers::log2e + 0.5);
  return std::ldexp(1 + expSeries(power - twos * std::numbers::ln2), static_cast<int>(twos));
}

double logOfOnePlus(double excess) {
  return std::abs(excess) < seriesReach ? logSeries(excess) : naturalLog(1 + excess);
}

double expLessOne(double power) {
  return std::abs(power) < seriesReach ? expSeries(power) : naturalExp(power) - 1;
}

double geometricBlend(double from, double to, double share) {
  if (from == to) return from;
  return std::clamp(from * naturalExp(naturalLog(to / from) * share), std::min(from, to), std::max(from, to));
}

}  // namespace lyapunov
