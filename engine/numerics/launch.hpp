#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "engine/numerics/job.hpp"

#define STRUCT(Name) struct Name

namespace lyapunov {

#include "kernels/launch.h"

enum class Form {
  Fast = FORM_FAST,
  Plain = FORM_PLAIN,
  Careful = FORM_CAREFUL,
  Formula = FORM_FORMULA,
  Floor = FORM_FLOOR
};

/// All that a GPU kernel is built from. Jobs with equal programs share the kernel.
struct Program {
  Form form = Form::Fast;
  Precision precision = Precision::F64;
  /// The counts below are compiled in, and each step's coefficient stays in a register.
  bool unrolled = false;
  int period = 1;
  int lap = 1;
  int chunk = 1;
  formula::Code formula;  ///< Empty but in the formula form.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied comparison with 0 for a pointer's.
  auto operator<=>(const Program&) const = default;
};

/// Longer patterns spill so far from a GPU's registers and a processor's first cache that multiplying each
/// coefficient out again is as quick.
inline constexpr int mostStoredCoefficients = 112;

inline std::size_t bytesOf(Precision precision) { return precision == Precision::F64 ? 8 : 4; }

/// Cuts the job's steps into laps. The tile's size and the slice are left for the caller.
Launch planLaunch(const Job& job);

/// A job with a formula has one program, whatever the form.
Program programFor(const Job& job, Form form);

/// Roughly how many of the logistic map's steps take as long as one of the job's.
double stepCost(const Job& job);

inline int totalLaps(const Launch& launch) { return launch.warmupLaps + launch.summedLaps; }

inline bool isSliced(const Launch& launch) {
  return launch.firstLap != 0 || launch.endLap != totalLaps(launch);
}

/// Where a slice from `launch.firstLap` should end to have about `steps` steps. It ends with a segment, so it
/// can have up to `launch.mostLaps` laps however few were asked for.
int sliceEnd(const Launch& launch, double steps);

/// The steps of the launch's slice, head and tail included.
std::int64_t sliceSteps(const Launch& launch);

}  // namespace lyapunov
