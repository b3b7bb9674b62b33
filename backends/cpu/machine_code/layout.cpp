// Chooses how many vectors to step at once: enough to hide the latency of an orbit's chain of operations, and
// no more than the registers hold.
#include <algorithm>
#include <cmath>

#include "backends/cpu/machine_code/listing.hpp"

namespace lyapunov::cpu {
namespace {

using formula::Primitive;
using formula::Trace;

/// A processor finds independent work about this many operations ahead.
constexpr double lookAhead = 100;
/// For each value of a step's that the registers have no room for.
constexpr double cyclesPerSpill = 2;
/// A longer loop would not stay among the processor's decoded instructions.
constexpr int mostGroupOperations = 1600;
/// A choice reads three registers and writes a fourth.
constexpr int leastUnpinned = 4;

/// In cycles, on the slower of today's processors.
int latencyOf(Primitive kind) {
  if (formula::isGiven(kind) || kind >= Primitive::Copy) return 0;
  return kind <= Primitive::NegatedFma ? 4 : (kind <= Primitive::IsAbove ? 3 : 2);
}

/// The cycles from the start of a step to its last result.
int longestChain(const Trace& trace) {
  std::vector<int> ready(trace.size());
  for (std::size_t at = 0; at < trace.size(); ++at) {
    for (const int operand : trace[at].operands)
      ready[at] = std::max(ready[at], operand < 0 ? 0 : ready[operand]);
    ready[at] += latencyOf(trace[at].kind);
  }
  return ready.empty() ? 0 : std::ranges::max(ready);
}

/// The most computed values that are needed at once.
int mostAlive(const Trace& trace, const VectorUnit& unit) {
  std::vector<bool> alive(trace.size());
  int count = 0;
  int most = 1;
  for (auto at = std::ssize(trace) - 1; at >= 0; --at) {
    count -= alive[at] ? 1 : 0;
    for (const int operand : trace[at].operands) {
      if (operand < 0 || alive[operand] || formula::isGiven(trace[operand].kind)) continue;
      if (unit.isAvx512() && formula::givesMask(trace[operand].kind)) continue;
      alive[operand] = true;
      most = std::max(most, ++count);
    }
  }
  return most;
}

}  // namespace

Layout layoutOf(const Trace& trace, const VectorUnit& unit, bool repeats) {
  const auto operations = static_cast<double>(
      std::ranges::count_if(trace, [](const auto& one) { return latencyOf(one.kind) > 0; }));
  const double busy = std::max(formula::arithmeticIn(trace).products / 2.0, operations / 3.5);
  const double chain = longestChain(trace);
  // An instruction may need a register for an operand that it cannot take from memory.
  const int alive = mostAlive(trace, unit) + 1;
  const auto cycles = [&](int interleaved) {
    const double spilled = std::max(0.0, alive - static_cast<double>(unit.registers()) / interleaved);
    const double overlapping = interleaved + std::max(2.0, lookAhead / std::max(operations, 1.0));
    return std::hypot(busy + cyclesPerSpill * spilled,
                      chain / std::min<double>(overlapping, unit.blockVectors + 2));
  };

  Layout layout;
  for (int interleaved = 2; interleaved <= unit.blockVectors; ++interleaved) {
    if (unit.blockVectors % interleaved == 0 && cycles(interleaved) < cycles(layout.interleaved))
      layout.interleaved = interleaved;
  }
  layout.group = repeats && operations * unit.blockVectors <= mostGroupOperations ? unit.blockVectors
                                                                                  : layout.interleaved;
  layout.pinned =
      repeats ? std::max(0, unit.registers() - std::max(leastUnpinned, layout.interleaved * alive)) : 0;
  return layout;
}

}  // namespace lyapunov::cpu
