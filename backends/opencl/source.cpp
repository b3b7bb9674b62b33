#include "backends/opencl/source.hpp"

#include <fmt/format.h>

#include "backends/kernel_text.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> openclFiles();
}

namespace lyapunov::opencl {

std::string sourceOf(const Program& program, int lanes) {
  return fmt::format(
      "#define WIDE {:d}\n#define LANES {}\n#define FIXED_REGISTERS {}\n#define UNROLLED {:d}\n"
      "#define FIXED_PERIOD {}\n#define FIXED_LAP {}\n#define FIXED_CHUNK {}\n{}\n{}",
      program.precision == Precision::F64, lanes, program.registers, program.unrolled, program.period,
      program.lap, program.chunk, formulaDefinitions(program),
      kernelText(program, embedded::openclFiles(), ".cl"));
}

}  // namespace lyapunov::opencl
