#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backends/cpu/machine_code/machine_code.hpp"

namespace lyapunov::cpu {

/// Room for one of a formula's values throughout a block.
struct alignas(64) Register {
  std::array<std::byte, 512> bytes;
};

/// A worker's memory for running a formula or a system, and the machine code that does so.
struct Workspace {
  std::shared_ptr<const MachineCode> machineCode;  ///< Null if it is all interpreted.
  std::vector<Register> registers;
  std::vector<Register> terms;  ///< Those of each letter's rate.
  std::vector<Register> spills;
  /// The bytes from `terms` to those of each place in the pattern, which goes on for a span past its end.
  std::vector<std::uint32_t> offsets;
  std::vector<int> firstPlaces;  ///< Of each of its letters.

  template <class Scalar>
  void takePattern(std::span<const Scalar> letters, std::size_t letterBytes) {
    offsets.clear();
    firstPlaces.clear();
    std::bitset<LETTERS> seen;
    for (const Scalar held : letters) {
      const auto letter = static_cast<std::size_t>(held);
      if (!seen[letter]) firstPlaces.push_back(static_cast<int>(offsets.size()));
      seen[letter] = true;
      offsets.push_back(static_cast<std::uint32_t>(letter * letterBytes));
    }
    for (int place = 0; place < WIDE_SPAN; ++place) offsets.push_back(offsets[place]);
  }

  /// Repeats a part on `state`. False if there is no machine code for it.
  bool run(int part, void* state, const std::uint32_t* stepOffsets, int steps) {
    if (!machineCode || machineCode->parts[part].run == nullptr) return false;
    const Operands operands{state, registers.data(), terms.data(), stepOffsets, steps, spills.data()};
    machineCode->parts[part].run(&operands);
    return true;
  }
};

}  // namespace lyapunov::cpu
