#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/scene/camera.hpp"
#include "kernels/volume_layout.h"

namespace lyapunov {

/// Four words of a ray's state, which make its sample. The last is replaced by 1, as a picture's alpha.
using Readout = std::array<int, 4>;
inline constexpr Readout lightReadout{RAY_LIGHT, RAY_LIGHT + 1, RAY_LIGHT + 2, RAY_ORBITS};
inline constexpr Readout normalReadout{RAY_NORMAL, RAY_NORMAL + 1, RAY_NORMAL + 2, RAY_ORBITS};
inline constexpr Readout surfaceReadout{RAY_SURFACE, RAY_CLEAR, RAY_LIGHT + 1, RAY_ORBITS};

/// What the marcher needs of a volume, beyond its orbits.
struct Marching {
  explicit Marching(const Scene& scene);

  VolumeBox box;
  Camera camera;
  Look look;
  int steps;
  double level;
  double density;
  std::optional<double> front;  ///< The cutting plane's z.
  Lighting lighting;
  std::array<double, 2> middles;  ///< This and the next as kernels/volume_layout.h has them.
  std::vector<double> colours;
  double colourShift;
  Vector3 sky;
  Vector3 backdrop;

  double stepLength() const { return std::sqrt(3.0) / steps; }
};

/// The share of a step at which the ray through a sample of the job's grid begins. It does not depend on the
/// camera, so a film's grain stands still.
double jitterAt(int column, int row);

/// Whether the logistic map's own form can follow a volume's orbits. It holds a lap in registers, and cannot
/// stop within an orbit.
bool marchesQuickly(const Job& job);

/// A column's or a row's part of the entries of its rays, from ENTRY_HEADING to ENTRY_OFF_CENTRE.
std::array<double, ENTRY_OFF_CENTRE + 1> rayTerms(const Job& job, bool ofRow, int position);

/// Sets the scalars from SCALAR_VOLUME on, and gives the tables that they point into, which are to be put at
/// `tablesAt`. `letters` is the pattern in the tables' order, and `orbitWords` the state that an orbit has.
std::vector<double> marchingTables(const Job& job, std::span<const int> letters, int orbitWords,
                                   std::size_t tablesAt, std::span<double> scalars);

}  // namespace lyapunov
