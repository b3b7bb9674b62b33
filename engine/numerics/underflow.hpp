#pragma once

#include "engine/numerics/job.hpp"

// Bounds for a whole job that spare the kernels a check, or a second pass. Each errs towards "may".
namespace lyapunov {

/// Whether some pixel of the logistic map may meet kernels/rates.h's risksUnderflow.
bool mayRiskUnderflow(const Job& job);

/// Whether a formula's slope may underflow at an x that is not small. If not, a slope of zero is exact.
bool slopeMayUnderflow(const Job& job);

}  // namespace lyapunov
