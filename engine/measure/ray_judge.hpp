#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/numerics/ray_reference.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// Judges how far a volume's rays get, and how much light they let through, against the textbook ray in long
/// double. Chaos makes some of a ray's exponents a matter of rounding, so a field may stray about as far as
/// the same ray does in the job's own precision.
class RayJudge {
 public:
  /// It takes the first of the `pixels` that cross the box, as many as about `mostSteps` iterations allow.
  RayJudge(const Job& job, std::span<const std::int64_t> pixels, double mostSteps,
           const std::stop_token& stop);

  int rays() const { return static_cast<int>(samples_.size()); }
  /// Of a field with the surfaceReadout. Empty if it passes.
  std::string fault(const Field& field) const;

 private:
  struct Sample {
    std::int64_t pixel = 0;
    RayOutcome exact;
    RayOutcome disturbed;
  };

  double distance(const RayOutcome& found, const RayOutcome& exact) const;

  bool solid_;
  double tolerance_;
  std::vector<Sample> samples_;
};

}  // namespace lyapunov
