#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/render/crew.hpp"
#include "engine/values/image.hpp"

// What the textbook loop shows of one point, and of the line through it.
namespace lyapunov::explorer {

struct OrbitStudy {
  struct Estimate {
    std::int64_t steps;
    double exponent;
  };

  std::vector<double> firstSteps;     ///< From x0.
  std::vector<double> lastSteps;      ///< Up to x(steps).
  std::int64_t steps = 0;             ///< Fewer than the iterations if unfinished, or if λ is infinite.
  std::vector<Estimate> convergence;  ///< At geometrically spaced steps. The last is λ itself.
  std::optional<int> period;          ///< In steps: the fewest whole patterns after which x returns.
  bool finished = false;
  /// A system's exponents, the largest first. They and its period are those of `lyapunov point`.
  std::vector<double> spectrum;
  double neutral = 0;  ///< A λ up to this is no sign of chaos.

  double exponent() const { return spectrum.empty() ? convergence.back().exponent : spectrum.front(); }
};

inline constexpr int longestPeriod = 2048;

/// `report` gets the study a few times a second while a long orbit runs, and once more at the end.
void studyOrbit(const Job& job, Rates point, const std::stop_token& stop,
                const std::function<void(const OrbitStudy&)>& report);

/// The same for a scene whose job is a system's. The steps are its first variable's.
void studySystem(Scene scene, Rates point, const Crew& processor, const std::stop_token& stop,
                 const std::function<void(const OrbitStudy&)>& report);

struct Bifurcation {
  Image image;  ///< White, as opaque as the orbits are dense. `least` is at the bottom.
  double least = 0;
  double most = 1;
  std::vector<double> exponents;  ///< Of each column.
  double neutral = 0;             ///< A λ up to this is no sign of chaos.
};

/// The values that x settles on, at each of size.width points from one pair of rates to another. Of a flow
/// they are the maxima of its first variable.
Bifurcation bifurcationAlong(const Job& job, Rates from, Rates to, Size size, const std::stop_token& stop);

}  // namespace lyapunov::explorer
