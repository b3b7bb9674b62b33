#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "backends/cpu/machine_code/listing.hpp"

namespace lyapunov::cpu {

/// What a routine works on. All but `offsets` point to whole registers of a formula's.
struct Operands {
  void* state;
  const void* uniforms;
  const void* terms;
  const std::uint32_t* offsets;  ///< For each step, the bytes from `terms` to its first.
  std::int64_t steps;            ///< At least one.
  void* spills;
};

#if defined(__x86_64__)
/// One convention serves every system. On Windows the caller then saves what Windows' own would have kept.
using RoutineEntry = void(__attribute__((sysv_abi)) *)(const Operands* operands);
#else
using RoutineEntry = void (*)(const Operands* operands);
#endif

/// A trace as machine code, which repeats it on every vector of a block. It uses no stack.
struct Routine {
  RoutineEntry run = nullptr;
  std::size_t spillBytes = 0;
  std::shared_ptr<const void> memory;
};

/// Its `run` is null if the system allows no new code to run.
Routine assemble(const Listing& listing, const VectorUnit& unit);

}  // namespace lyapunov::cpu
