#include "backends/cpu/machine_code/machine_code.hpp"

#include <algorithm>

namespace lyapunov::cpu {

MachineCode compileToMachineCode(const Program& program, const VectorUnit& unit) {
  MachineCode code;
  for (int part = 0; part < PARTS; ++part) {
    const bool isStep = part == PART_STEP || part == PART_WARM_STEP;
    const bool isMap = program.form == Form::Formula;
    if (isMap && !isStep) continue;
    const formula::Trace trace =
        isMap ? formula::traceOfQuickStep(program.formula, part == PART_STEP, unit.wide, unit.isAvx512())
              : formula::traceOfPart(program.formula, part, unit.wide);
    code.parts[part] = assemble(allocateRegisters(trace, unit, layoutOf(trace, unit, isStep)), unit);
    // A system that logs each refusal gets only one.
    if (code.parts[part].run == nullptr) break;
    code.spillBytes = std::max(code.spillBytes, code.parts[part].spillBytes);
  }
  return code;
}

}  // namespace lyapunov::cpu
