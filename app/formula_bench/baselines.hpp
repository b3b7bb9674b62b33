#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/values/field.hpp"

// What someone would write by hand for k * sin(x + r)^2, the pattern AB and a view that is not turned.
namespace lyapunov {

struct TimedField {
  Field field;
  double seconds = 0;
};

struct Baseline {
  std::string name;
  bool onGpu = false;
  std::function<TimedField(const Job&)> run;
};

/// A scalar loop that calls libm, on one core; then a kernel with built-in functions on each OpenCL device
/// that has f64, timed by the device's clock.
std::vector<Baseline> findBaselines();

}  // namespace lyapunov
