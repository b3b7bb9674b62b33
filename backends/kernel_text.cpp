#include "backends/kernel_text.hpp"

#include "engine/base/error.hpp"
#include "engine/formula/printer.hpp"

namespace lyapunov {

std::string kernelText(const Program& program, std::string_view entry, std::string_view functions) {
  if (program.form != Form::Formula) return std::string(entry);
  // cmake/join_kernel.cmake writes these around each file.
  constexpr std::string_view opening = "// ---- kernels/logistic.h\n";
  constexpr std::string_view closing = "// ---- end of kernels/logistic.h\n";
  return fmt::format(
      "{}// ---- kernels/functions.h\n{}// ---- end of kernels/functions.h\n\n"
      "// ---- the formula\n{}// ---- end of the formula\n{}",
      entry.substr(0, entry.find(opening)), functions, printMapStep(program.formula),
      entry.substr(entry.find(closing)).substr(closing.size()));
}

}  // namespace lyapunov
