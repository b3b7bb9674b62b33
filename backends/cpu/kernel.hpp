#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "backends/cpu/machine_code/workspace.hpp"
#include "engine/numerics/launch.hpp"

namespace lyapunov::cpu {

/// A slice of a tile, and its memory. Vectors run along `columns`; since a pixel's values are symmetric in
/// its two tables, a tile too narrow for them is simply given with the tables and the sides exchanged.
struct Work {
  const Program& program;
  Launch launch;
  const std::byte* scalars;
  const std::byte* rows;
  const std::byte* columns;
  std::byte* state;  ///< Used only by a sliced launch. Each word is laid out like `exponents`.
  Workspace& workspace;
  std::byte* exponents;  ///< In the program's precision.
  int pitch;             ///< Of `exponents`: a multiple of STRIP.

  std::ptrdiff_t wordPitch() const { return std::ptrdiff_t{pitch} * launch.height; }
};

/// The most pixels in a block, by which a volume's `state` must exceed the program's stateWords for each of
/// pitch * height.
inline constexpr int mostBlockPixels = 8 * STRIP;

/// Says whether it refused a pixel.
using RunKernel = bool (*)(const Work& work);

/// The kernels for one instruction set.
struct Kernel {
  std::string instructionSet;
  std::string library;
  int blockRows;
  int vectorBytes;
  bool hasMachineCode;  ///< For formulas and systems.
  RunKernel run;

  int lanes(Precision precision) const {
    return std::max(1, vectorBytes / static_cast<int>(bytesOf(precision)));
  }
};

/// Those that this processor can run, best first.
std::vector<Kernel> runnableKernels();

}  // namespace lyapunov::cpu
