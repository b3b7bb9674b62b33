#include "backends/opencl/source.hpp"

#include "backends/kernel_text.hpp"
#include "engine/base/embedded.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> openclFiles();
}

namespace lyapunov::opencl {

std::string sourceOf(const Program& program, int lanes) {
  const auto files = embedded::openclFiles();
  return fmt::format(
      "#define WIDE {:d}\n#define LANES {}\n#define FORM {}\n#define UNROLLED {:d}\n"
      "#define FIXED_PERIOD {}\n#define FIXED_LAP {}\n#define FIXED_CHUNK {}\n\n{}",
      program.precision == Precision::F64, lanes, static_cast<int>(program.form), program.unrolled,
      program.period, program.lap, program.chunk,
      kernelText(program, embeddedBytes(files, "lyapunov.cl"), embeddedBytes(files, "functions.h")));
}

}  // namespace lyapunov::opencl
