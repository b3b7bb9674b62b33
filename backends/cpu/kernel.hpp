#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "engine/numerics/launch.hpp"

namespace lyapunov::cpu {

/// Room for one of a formula's values throughout a block.
struct alignas(64) Register {
  std::array<std::byte, 512> bytes;
};

/// A slice of a tile, and its memory. Vectors run along `columns`; since a pixel's values are symmetric in
/// its two tables, a tile too narrow for them is simply given with the tables and the sides exchanged.
struct Work {
  const Program& program;
  Launch launch;
  const std::byte* scalars;
  const std::byte* rows;
  const std::byte* columns;
  std::byte* state;      ///< Used only by a sliced launch.
  Register* registers;   ///< As many as the program has.
  std::byte* exponents;  ///< In the program's precision.
  int pitch;             ///< Of `exponents`: a multiple of STRIP.
};

/// The most pixels in a block, by which `state` must exceed the program's stateWords for each of pitch *
/// height.
inline constexpr int mostBlockPixels = 8 * STRIP;

/// Says whether it refused a pixel.
using RunKernel = bool (*)(const Work& work);

/// The kernels for one instruction set.
struct Kernel {
  std::string instructionSet;
  std::string library;
  int blockRows;
  int vectorBytes;
  RunKernel run;
};

/// Those that this processor can run, best first.
std::vector<Kernel> runnableKernels();

}  // namespace lyapunov::cpu
