#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/render/crew.hpp"

// What the textbook loop shows of one point.
namespace lyapunov {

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

/// Where one orbit of a system goes once it has settled.
struct Attractor {
  Rates point;
  /// Each variable's value after each step. They are empty if the orbit escapes.
  std::vector<std::vector<double>> variables;
};

/// The job must be a system's.
Attractor attractorAt(const Job& job, Rates point, const std::stop_token& stop);

}  // namespace lyapunov
