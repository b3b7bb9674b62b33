#include "engine/formula/tangents.hpp"

#include <numbers>
#include <span>

namespace lyapunov::formula {
namespace {

/// Gram-Schmidt, with the lengths left in.
std::vector<Vector> orthogonalised(std::vector<Vector> vectors) {
  for (std::size_t done = 0; done + 1 < vectors.size(); ++done) {
    const Expression square = dot(vectors[done], vectors[done]);
    const Expression inverse = ifPositive(square, square.number(-1) / square, square.number(0));
    for (std::size_t later = done + 1; later < vectors.size(); ++later) {
      vectors[later] =
          plusScaled(vectors[later], dot(vectors[later], vectors[done]) * inverse, vectors[done]);
    }
  }
  return vectors;
}

Vector chosen(Expression condition, const Vector& yes, const Vector& no) {
  Vector result;
  for (std::size_t index = 0; index < yes.size(); ++index)
    result.push_back(ifPositive(condition, yes[index], no[index]));
  return result;
}

}  // namespace

Tangents::Tangents(Machine& machine, const Motion& motion, const SystemBuild& build, int vectors, bool volume,
                   bool flow)
    : machine_(machine),
      build_(build),
      vectors_(vectors),
      flushed_(2, machine.number(0)),
      strayed_(machine.number(0)),
      intact_(machine.number(1)) {
  const auto firsts = firstTangents(static_cast<int>(motion.variables().size()));
  std::vector<Vector> stepped;
  for (int index = 0; index < vectors; ++index) {
    Vector first;
    for (const double part : firsts[index]) first.push_back(machine.number(part));
    add(first, true);
    stepped.push_back(motion.carried(carried_.back().value));
  }
  stepped = orthogonalised(stepped);
  for (int index = 0; index < vectors; ++index) {
    for (const int part : {PART_WARM_STEP, PART_STEP})
      machine.set(part, carried_[index].value, stepped[index]);
  }
  if (volume && flow) {
    divergence_.push_back(machine.state(machine.number(0)));
    machine.set(PART_STEP, divergence_[0], divergence_[0] + motion.divergence());
  } else if (volume) {
    add({machine.number(1)}, false);
    machine.set(PART_STEP, carried_.back().value, scaled(carried_.back().value, motion.determinant()));
  }
  if (vectors > 0) {
    // A variable that starts on its critical point, and that no other acts on, would be left out for good.
    const Expression flushes = machine.state(machine.number(0));
    machine.set(PART_WARM_FLUSH, flushes, machine.number(1));
    intact_ = ifPositive(leastPart(), intact_, flushes);
  }
  for (const Carried& carried : carried_) flush(carried, &carried == &carried_.front());
}

Expression Tangents::leastPart() const {
  const Vector& parts = carried_.front().value;
  Expression least = abs(parts[0]);
  for (const Expression part : std::span(parts).subspan(1)) least = smaller(least, abs(part));
  return least;
}

void Tangents::add(const Vector& first, bool inWarmup) {
  carried_.push_back({first, machine_.state(first), machine_.state(machine_.number(0)), inWarmup});
}

void Tangents::flush(const Carried& carried, bool leading) {
  const Expression zero = machine_.number(0);
  const Expression size = sizeOf(carried.value);
  // Gram-Schmidt squares it. An unbounded size need only be finite and not zero.
  const bool squared = vectors_ > 1 && carried.inWarmup;
  const Expression least =
      size.number(build_.wide ? (squared ? 0x1p-400 : 0x1p-800) : (squared ? 0x1p-60 : 0x1p-100));
  const Expression most =
      size.number(build_.wide ? (squared ? 0x1p400 : 0x1p1022) : (squared ? 0x1p60 : 0x1p126));
  const Expression sound = build_.unbounded ? isLess(size * size.number(0.5), size)
                                            : ifLess(size, most, isLess(least, size), zero);
  const auto rescaled = [&](Expression bits) {
    return scaled(carried.value, (-bits).applied(Op::PowerOfTwo));
  };
  const Expression soundBits = ifPositive(sound, size.applied(Op::Exponent), zero);
  // A bounded orbit that is not sound has ended.
  const Expression bits = build_.unbounded ? soundBits : size.applied(Op::Exponent);
  machine_.set(PART_FLUSH, carried.value, rescaled(bits));
  machine_.set(PART_FLUSH, carried.bits, carried.bits + bits);
  // A vector that a singular step has annulled in the warmup starts again.
  if (carried.inWarmup)
    machine_.set(PART_WARM_FLUSH, carried.value, chosen(sound * intact_, rescaled(soundBits), carried.first));
  if (leading) flushed_ = {carried.inWarmup ? soundBits : zero, bits};
  const Expression fate = build_.unbounded ? ifLess(size, size.number(1), zero, sound.number(1) - sound)
                                           : ifLess(size, least, size.number(refusedFate),
                                                    ifLess(size, most, zero, size.number(soaringFate)));
  strayed_ = leading ? fate : larger(strayed_, fate);
}

Tangents::Closing Tangents::close(bool summed, Expression running, bool kept) {
  const Expression zero = machine_.number(0);
  const int part = summed ? PART_CLOSE : PART_WARM_CLOSE;
  std::vector<Vector> values;
  values.reserve(vectors_);
  for (int index = 0; index < vectors_; ++index) values.push_back(carried_[index].value);
  if (!summed) values = orthogonalised(values);

  Closing closing{{}, zero};
  for (Carried& carried : carried_) {
    if (!summed && !carried.inWarmup) continue;
    const Vector& value = carried.inWarmup ? values[closing.gains.size()] : carried.value;
    const Expression norm = value.size() == 1 ? abs(value[0]) : dot(value, value).applied(Op::Sqrt);
    const Expression gain = carried.bits + norm.applied(Op::Log) * std::numbers::log2e;
    closing.gains.push_back(
        ifPositive(norm, larger(gain, zero.number(vanishedBits)), zero.number(vanishedBits)));
    machine_.set(part, carried.bits, zero);
    Vector unit =
        carried.inWarmup ? scaled(value, ifPositive(norm, zero.number(1) / norm, zero)) : carried.first;
    if (kept && carried.inWarmup) {
      if (carried.before.empty()) carried.before = machine_.state(carried.first);
      const Expression against = ifPositive(dot(unit, carried.before), zero.number(-1), zero.number(1));
      closing.turned = closing.turned + sizeOf(plusScaled(unit, against, carried.before));
      unit = chosen(running, unit, carried.before);
      machine_.set(part, carried.before, unit);
    }
    machine_.set(part, carried.value, unit);
  }
  if (summed && !divergence_.empty()) {
    closing.gains.push_back(divergence_[0] * std::numbers::log2e);
    machine_.set(part, divergence_[0], zero);
  }
  return closing;
}

}  // namespace lyapunov::formula
