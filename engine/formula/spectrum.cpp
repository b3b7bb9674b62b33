#include "engine/formula/spectrum.hpp"

#include <cmath>
#include <utility>

namespace lyapunov::formula {
namespace {

/// What is left of a sum for the last of its terms. After one that vanishes, it does too.
Expression restOf(const Vector& terms) {
  Expression others = terms[0].number(0);
  for (std::size_t index = 0; index + 1 < terms.size(); ++index) others = others + terms[index];
  return ifLess(others, others.number(leastSystemExponent), others, terms.back() - others);
}

Expression orMinusInfinity(Expression exponent) {
  return ifLess(exponent, exponent.number(leastSystemExponent), exponent.number(-HUGE_VAL), exponent);
}

}  // namespace

Spectrum::Spectrum(Machine& machine, Vector gains, bool lastIsSum, Expression times, Expression timeStep,
                   bool errors)
    : machine_(machine), duration_(machine.input(STEPS_REGISTER) * timeStep), sum_(machine.number(0)) {
  const Expression zero = machine.number(0);
  for (const Expression gain : gains) {
    // Kahan's sum, since an f32 would lose most of a long orbit's segments.
    const Expression total = machine.state(zero);
    const Expression excess = machine.state(zero);
    const Expression added = ifPositive(times, gain * times, zero) - excess;
    const Expression next = total + added;
    machine.set(PART_CLOSE, {total, excess},
                {ifPositive(times, next, total), ifPositive(times, (next - total) - added, excess)});
    exponents_.push_back((total - excess) / duration_);
  }
  sum_ = exponents_.back();
  if (lastIsSum) {
    exponents_.back() = restOf(exponents_);
    gains.back() = restOf(gains);
  }
  if (!errors) return;

  // The segments are batches, whose means scatter as one over the root of their lengths. The sums are
  // Welford's.
  const Expression steps = machine.input(STEPS_REGISTER);
  const Expression batches = machine.state(zero);
  const Expression before = machine.state(zero);
  machine.set(PART_CLOSE, {batches, before}, {batches + 1, before + steps});
  for (const Expression gain : gains) {
    const Expression mean = machine.state(zero);
    const Expression squares = machine.state(zero);
    const Expression own = larger(gain, zero.number(-0x1p40)) / steps;
    const Expression nextMean = mean + (own - mean) * steps / (before + steps);
    machine.set(PART_CLOSE, {mean, squares}, {nextMean, squares + (own - mean) * (own - nextMean) * steps});
    const Expression variance = larger(squares, zero) / (larger(batches + -1, zero.number(1)) * steps);
    const Expression error = variance.applied(Op::Sqrt) / timeStep;
    errors_.push_back(ifLess(exponents_[errors_.size()], zero.number(leastSystemExponent), zero, error));
  }
}

Vector Spectrum::sorted() const {
  Vector sorted = exponents_;
  for (std::size_t end = 1; end < sorted.size(); ++end) {
    for (std::size_t at = end; at > 0; --at) {
      const Expression high = larger(sorted[at - 1], sorted[at]);
      sorted[at] = smaller(sorted[at - 1], sorted[at]);
      sorted[at - 1] = high;
    }
  }
  return sorted;
}

/// Kaplan and Yorke's: each exponent adds a whole dimension until their sum would turn negative, and then its
/// share.
Expression Spectrum::dimension() const {
  const Expression zero = machine_.number(0);
  const Expression neutral = machine_.number(neutralBits) / duration_;
  Expression dimension = zero;
  Expression sum = zero;
  for (const Expression found : sorted()) {
    // A cycle of a flow has an exponent of zero, whose sign here is chance.
    const Expression exponent = ifLess(abs(found), neutral, zero, found);
    const Expression share = ifPositive(sum, sum / -exponent, zero);
    sum = sum + exponent;
    dimension = dimension + ifLess(sum, zero, share, zero.number(1));
  }
  return dimension;
}

Expression Spectrum::everything(bool wide) const {
  const Expression column = machine_.input(ACROSS_REGISTER, Graph::Change::PerPixel);
  Vector numbers = exponents_;
  numbers.insert(numbers.end(), errors_.begin(), errors_.end());
  Expression result = machine_.number(0);
  int place = 0;
  for (Expression rest : numbers) {
    for (int part = 0; part < partsPerNumber; ++part) {
      // Veltkamp's splitting, which leaves 20 bits. The choice keeps the product from fusing with the
      // differences.
      const Expression spread = larger(rest * (0x1p33 + 1), rest.number(-HUGE_VAL));
      const Expression head = wide && part + 1 < partsPerNumber ? spread - (spread - rest) : rest;
      result = ifLess(column, column.number(place++), result, head);
      rest = rest - head;
    }
  }
  return result;
}

Expression Spectrum::shown(Show show, bool wide) const {
  if (show == Show::Everything) return everything(wide);
  if (show == Show::Error) return errors_.front();
  if (show == Show::Dimension) return dimension();
  return orMinusInfinity(show == Show::Sum ? sum_ : sorted()[static_cast<int>(show)]);
}

}  // namespace lyapunov::formula
