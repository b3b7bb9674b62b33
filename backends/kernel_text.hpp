#pragma once

#include <fmt/format.h>

#include <string>

#include "engine/base/embedded.hpp"
#include "engine/formula/printer.hpp"
#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// What must come before the kernel's text.
inline std::string formulaDefinitions(const Program& program) {
  if (program.form == Form::System)
    return fmt::format("#define FIRST_KEPT {}\n#define KEPT_REGISTERS {}\n", FIRST_STATE_REGISTER,
                       program.formula.firstUniform);
  const std::size_t terms = program.formula.terms.size();
  return terms > 1 ? fmt::format("#define TERMS {}\n", terms) : "";
}

/// An entry point as the build joined it with the program's form, and then a formula's own step.
inline std::string kernelText(const Program& program, std::span<const EmbeddedFile> files,
                              const char* extension) {
  return std::string(embeddedBytes(files, kernelName(program) + extension)) +
         (program.form == Form::Formula ? printMap(program.formula) : "") +
         (program.form == Form::System ? printSystem(program.formula) : "");
}

}  // namespace lyapunov
