#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/formula/kernel_language.hpp"
#include "engine/numerics/job.hpp"

namespace lyapunov {

#include "kernels/launch.h"

/// As the kernels have it.
struct Forcings {
#include "kernels/forcing.h"
};

/// How an orbit is stepped. Each is a file in kernels/forms.
enum class Form {
  Fast,
  Plain,
  Careful,
  UnboundedLogistic,
  Formula,
  Interpreted,
  UnboundedFormula,
  System,
  InterpretedSystem,
  UnboundedSystem,
  Floor
};

/// That of its file.
std::string_view nameOf(Form form);

/// The form that takes the pixels which this one refuses. The unbounded ones refuse none.
Form formAfter(Form form);

inline bool goesByLaps(Form form) { return form == Form::Fast || form == Form::Plain; }
inline bool isUnbounded(Form form) {
  return form == Form::UnboundedLogistic || form == Form::UnboundedFormula || form == Form::UnboundedSystem;
}
/// A driver compiles the formula's code into these, and the others that have code read it from the row table.
inline bool isPrinted(Form form) { return form == Form::Formula || form == Form::System; }
inline bool readsCode(Form form) { return form > Form::Formula && form < Form::Floor && !isPrinted(form); }

/// The code that the form runs, in a job that is not of the logistic map's own forms.
const Formula& formulaFor(const Job& job, Form form);

/// All that a GPU kernel is built from. Jobs with equal programs share the kernel.
struct Program {
  Form form = Form::Fast;
  Precision precision = Precision::F64;
  /// The counts below are compiled in, and each step's coefficient stays in a register.
  bool unrolled = false;
  int period = 1;
  int lap = 1;
  int chunk = 1;
  int registers = 1;
  int stateWords = LAP_STATE_WORDS;
  formula::Code formula;  ///< Empty unless it is printed.
  bool marches = false;   ///< The form's orbits serve a volume's rays.

  auto operator<=>(const Program&) const = default;
};

/// That of its file in kernels/forms.
inline std::string kernelName(const Program& program) {
  return (program.marches ? "volume_" : "") + std::string(nameOf(program.form));
}

/// Outside these rates, and below this start, the fast form loses a small x to rounding and is silently
/// wrong. They were found by search.
inline Range fastRates(Precision precision) { return {1, precision == Precision::F64 ? 4 - 1e-9 : 4 - 1e-4}; }
inline constexpr double leastFastStart = 0.001;

/// The longest that a volume's own form for the logistic map takes, which is one chunk in f64.
inline constexpr int longestMarchedPattern = 60;

/// Longer patterns spill so far from a GPU's registers and a processor's first cache that multiplying each
/// coefficient out again is as quick.
inline constexpr int mostStoredCoefficients = 112;

inline std::size_t bytesOf(Precision precision) { return precision == Precision::F64 ? 8 : 4; }

/// Cuts the job's steps into laps. The tile's size and the slice are left for the caller.
Launch planLaunch(const Job& job);

/// The form in which most of the job's pixels begin and end.
inline Form usualForm(const Job& job) {
  return job.system ? Form::System : (job.formula ? Form::Formula : Form::Fast);
}

/// A GPU's driver compiles a formula's lap of this many operations in well under a second.
inline constexpr int mostUnrolledOnGpu = 400;

/// A formula's or a system's lap is unrolled to about `mostUnrolled` operations.
Program programFor(const Job& job, Form form, int mostUnrolled = mostUnrolledOnGpu);

/// Roughly how many of the logistic map's steps take as long as one of the job's.
double stepCost(const Job& job);

inline int totalLaps(const Launch& launch) { return launch.warmupLaps + launch.summedLaps; }

inline int totalSteps(const Launch& launch) {
  return launch.head + totalLaps(launch) * launch.lap + launch.tail;
}

/// Whether state is carried from one launch to the next.
inline bool isSliced(const Launch& launch) {
  return launch.orbits != 0 || launch.firstStep != 0 || launch.endStep != totalSteps(launch);
}

/// Moves the launch on to its next slice, of about `steps` steps. A form that goes by laps ends a slice with
/// a segment, so it can have up to `launch.mostLaps` laps however few were asked for. With cycle exit, slices
/// that need every pixel are kept short, unless one does the whole job.
void advanceSlice(Launch& launch, Form form, double steps);

/// Whether the pixels that still run may be brought together between slices. A volume's rays are not.
inline bool regroups(const Launch& launch) { return launch.cycleExit != 0 && launch.orbits == 0; }

/// Whether the slice starts, wakes or finishes orbits that are not running. Any other can leave them out.
bool needsEveryPixel(const Launch& launch, Form form);

/// Whether the slice is known to begin with a segment, where an orbit that has cycled is back at its start.
bool beginsSegment(const Launch& launch);

inline std::int64_t sliceSteps(const Launch& launch) { return launch.endStep - launch.firstStep; }

}  // namespace lyapunov
