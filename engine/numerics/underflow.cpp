#include "engine/numerics/underflow.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "engine/numerics/launch.hpp"

namespace lyapunov {
namespace {

/// A number other than zero is at least 2^-depth. A sum of a `solid` one, which is never zero, cannot cancel
/// by more than a mantissa's length, however small the other term.
struct Depth {
  double bits = 0;
  bool solid = false;
};

Depth depthOf(const formula::Scaled& number) {
  return number.mantissa == 0 ? Depth{} : Depth{std::max(0.0, -number.exponent), true};
}

Depth depthOfSum(Depth a, Depth b, double digits) {
  return {(a.solid ? a.bits : b.solid ? b.bits : std::max(a.bits, b.bits)) + digits + 1};
}

/// A rate is a row's term plus a column's, each a multiple of about a pixel's width.
Depth depthOfRates(const Job& job, double digits) {
  const auto [acrossA, acrossB] = job.grid.perColumn();
  const auto [downA, downB] = job.grid.perRow();
  double step = std::min(std::abs(acrossA) + std::abs(downA), std::abs(acrossB) + std::abs(downB));
  for (const Rates& point : job.points) {
    for (const double part : {point.a, point.b}) step = part == 0 ? step : std::min(step, std::abs(part));
  }
  double bits = depthOf(formula::scaledOf(step)).bits + digits + 1;
  for (const Blend& rate : job.letters) bits = std::max(bits, depthOf(formula::scaledOf(rate.constant)).bits);
  return {bits};
}

}  // namespace

bool mayRiskUnderflow(const Job& job) {
  double largest = 1;
  double least = 1;
  const std::set<char> letters(job.pattern.begin(), job.pattern.end());
  const auto include = [&](Rates point) {
    for (const char letter : letters) {
      const double rate = job.letters[letter - 'A'].at(point);
      largest = std::max(largest, std::abs(rate));
      least = std::min(least, rate);
    }
  };
  // Relief's rim lies a sample outside the grid, and picks up to a pixel.
  const int rim = job.picks ? autoSamplesSide : 1;
  for (const int x : {-rim, job.grid.size().width + rim}) {
    for (const int y : {-rim, job.grid.size().height + rim}) include(job.grid.at(x, y));
  }
  std::ranges::for_each(job.points, include);
  // Rates of 1 or more take no orbit down, however far they could take one up.
  const double rise = least < 1 ? static_cast<double>(job.pattern.size()) * (std::ilogb(largest) + 1) : 0;
  return rise + depthOf(formula::scaledOf(job.start())).bits >=
         (job.precision == Precision::F64 ? WIDE_SAFE_BITS : NARROW_SAFE_BITS);
}

bool slopeMayUnderflow(const Job& job) {
  using formula::Op;
  const bool wide = job.precision == Precision::F64;
  const double digits = wide ? 53 : 24;
  const formula::Code& code = job.formula->code();
  std::vector<Depth> depths{{wide ? 1.0 * WIDE_SMALL_BITS : NARROW_SMALL_BITS}, depthOfRates(job, digits)};
  for (const formula::Scaled& uniform : job.formula->uniforms(job.arguments))
    depths.push_back(depthOf(uniform));
  depths.resize(code.registers);
  for (const auto& [op, result, operands] : code.instructions) {
    const auto [a, b, c, d] =
        std::array{depths[operands[0]], depths[operands[1]], depths[operands[2]], depths[operands[3]]};
    Depth depth{INFINITY};
    if (op == Op::Negate || op == Op::Abs || op == Op::Sqrt) depth = {a.bits};
    if (op == Op::Floor) depth = {};
    if (op == Op::Add || op == Op::Subtract) depth = depthOfSum(a, b, digits);
    if (op == Op::Multiply) depth = {a.bits + b.bits};
    // A product with the first uniform, which is zero, only passes a failure on.
    if (op == Op::Fma || op == Op::NegatedFma) {
      depth = operands[1] == FIRST_UNIFORM_REGISTER ? c : depthOfSum({a.bits + b.bits}, c, 2 * digits);
    }
    if (op == Op::Choose) depth = {std::max(c.bits, d.bits)};
    if (op == Op::Turn) depth = depths[operands[1]] = {a.bits + 2 * digits};
    depths[result] = depth;
  }
  return !(depths[code.slope].bits < (wide ? 1022 : 126));
}

}  // namespace lyapunov
