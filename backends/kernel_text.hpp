#pragma once

#include <string>

#include "engine/base/embedded.hpp"
#include "engine/formula/printer.hpp"
#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// An entry point as the build joined it with the program's form, and then a formula's own step.
inline std::string kernelText(const Program& program, std::span<const EmbeddedFile> files,
                              const char* extension) {
  return std::string(embeddedBytes(files, kernelName(program) + extension)) +
         (program.form == Form::Formula ? printMapStep(program.formula) : "") +
         (program.form == Form::System ? printSystem(program.formula) : "");
}

}  // namespace lyapunov
