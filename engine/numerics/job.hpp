#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// A number as it varies over the picture: its weights of a point's two coordinates, and a constant.
struct Blend {
  double a = 0;
  double b = 0;
  double constant = 0;
  double depth = 0;  ///< The weight of a volume's third coordinate, which the two below leave out.

  double varying(Rates point) const { return a * point.a + b * point.b; }
  double at(Rates point) const { return varying(point) + constant; }
};

/// Some of a grid's columns and rows, in any order. They may lie outside it.
struct Picks {
  std::vector<int> columns;
  std::vector<int> rows;
  /// If there are any, only these parts of the field are computed, and each reaches the sinks as bands. Each
  /// has the rows that follow the last one's, a multiple of `samples`, and begins at a multiple of STRIP
  /// columns.
  std::vector<Rect> blocks;
};

struct Marching;

/// What devices need of a scene to compute its field. Its pixels are the scene's samples.
struct Job {
  Grid grid;
  int samples;                 ///< Sinks get bands whose height is a multiple of this.
  std::string pattern;         ///< Each step's place in `letters`, with A as the first.
  std::vector<Blend> letters;  ///< The rates A to F or, in a morph, each pair that meets.
  double x0;
  int warmup;
  int iterations;
  Precision precision;
  bool cycleExit;  ///< Skip the rest of an orbit once it repeats exactly.
  Forcing forcing = Forcing::Cyclic;
  int seed = 0;
  Show show = Show::Exponent;
  /// The map with its names' values, unless it is the logistic map in its own forms.
  std::shared_ptr<const formula::System> definition;
  std::vector<double> arguments;   ///< For the code's uniforms.
  std::optional<Formula> formula;  ///< Its code.
  /// Whether that is a system's. It is a map's step if one variable starts alike in each pixel, and so on.
  bool system = false;
  std::optional<Formula> unboundedSystem;
  bool rimmed = false;  ///< Its fields and bands come with their rims, which may lie outside the grid.
  std::shared_ptr<const Picks> picks{};  ///< If not null, the field has only these columns and rows.
  /// If there are any, the field is one row of these, and the grid is not used.
  std::span<const Rates> points{};
  /// If not null, each sample is a ray, which gives the four numbers of `readout` in place of an exponent.
  std::shared_ptr<const Marching> volume{};
  std::array<int, 4> readout{};

  int channels() const { return volume ? 4 : 1; }
  Size size() const {
    if (!points.empty()) return {static_cast<int>(points.size()), 1};
    return picks ? Size{static_cast<int>(picks->columns.size()), static_cast<int>(picks->rows.size())}
                 : grid.size();
  }
  std::span<const Rect> blocks() const { return picks ? std::span(picks->blocks) : std::span<const Rect>(); }
  /// Where a column or a row of the field lies in the grid.
  int gridColumn(int column) const { return picks ? picks->columns[column] : column; }
  int gridRow(int row) const { return picks ? picks->rows[row] : row; }
  /// The kernels' first value. The logistic map is symmetric about 1/2, and numbers are denser below it.
  double start() const { return formula ? x0 : std::min(x0, 1 - x0); }
  /// The place in `pattern` of a step's letter.
  int placeAt(std::int64_t step) const;
  /// The rate of each letter of the pattern, in order.
  std::vector<double> ratesAt(Rates point) const;
};

/// A period is looked for in the last steps of an orbit, up to this many.
inline constexpr int longestPeriodWindow = 4096;

/// Lengthens the warmup of a job that shows the period, up to those steps.
void narrowToPeriodWindow(Job& job);

/// Validates the scene.
Job makeJob(const Scene& scene, bool cycleExit = true);

/// Mega-iterations per second.
double mis(std::int64_t pixels, std::int64_t iterations, double seconds);

}  // namespace lyapunov
