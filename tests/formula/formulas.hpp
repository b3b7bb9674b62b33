#pragma once

#include <functional>
#include <random>
#include <string>

#include "engine/numerics/job_map.hpp"

namespace lyapunov::test {

struct PlainStep {
  double next;
  double slope;
};

/// A formula of x, r and the parameter k, from the whole grammar. It always has x and k.
std::string randomFormula(std::mt19937& random, int depth);

/// One summed step of the formula's code, with k = 1.25 and any other parameter 2.
PlainStep stepOf(const std::string& text, double x, double rate = 3);
/// The same for many steps, in float or double.
template <class Scalar>
std::function<PlainStep(Scalar x, Scalar rate)> stepperOf(const std::string& text);

/// A small scene of the formula over A and B from 0.5 to 3.5, with parameters as in stepOf.
Scene formulaScene(const std::string& text, int warmup, int iterations);

}  // namespace lyapunov::test
