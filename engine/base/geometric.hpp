#pragma once

// Growth by a constant factor. libm's results differ between machines, so these use only arithmetic that is
// exactly specified. The relative error is about 1e-16 times the larger of 1 and the logarithm.
namespace lyapunov {

/// ln(1 + excess), accurate even when it is tiny.
double logOfOnePlus(double excess);
/// e^power - 1, likewise, for a power within 700 of zero.
double expLessOne(double power);

/// Of a positive number.
double naturalLog(double value);
double binaryLog(double value);
double naturalExp(double power);

/// from^(1 - share) * to^share for positive ends, and never outside them.
double geometricBlend(double from, double to, double share);

}  // namespace lyapunov
