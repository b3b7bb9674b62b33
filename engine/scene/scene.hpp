#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/geometry.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/formula/system.hpp"
#include "engine/scene/figure_style.hpp"
#include "engine/scene/numbers.hpp"
#include "engine/scene/pattern.hpp"
#include "engine/scene/survey_mark.hpp"
#include "engine/scene/view.hpp"
#include "engine/values/lighting.hpp"
#include "engine/values/volume_view.hpp"

namespace lyapunov {

enum class Precision { F64, F32 };

std::string_view nameOf(Precision precision);

/// As in 1920x1080.
std::string sizeText(Size size);

inline constexpr std::int64_t maxIterations = 1'000'000'000;
inline constexpr int maxSamples = 16;
/// With `samples` at auto, a pixel takes some or all of this many a side.
inline constexpr int autoSamplesSide = 8;
/// The most samples along a side: its pixels times `samples`.
inline constexpr int maxSide = 1'000'000;

/// Everything that determines a picture, with its defaults. settings.cpp declares how users set it.
struct Scene {
  std::string pattern = "AB";  ///< One capital letter per step, as parsePattern gives it.
  Forcing forcing = Forcing::Cyclic;
  int seed = 0;           ///< Of a random forcing.
  std::string morphTo;    ///< Another pattern, or empty.
  double morph = 0;       ///< The share of each step's rate that comes from it.
  std::string formula;    ///< Empty for the logistic map.
  Parameters parameters;  ///< A value for each name in the formula.
  View view;
  Axes axes;
  std::array<std::optional<double>, letterCount> rates;  ///< Those of A to F that are fixed.
  double x0 = 0.5;                                       ///< The start of a sole variable, if it is a number.
  Amounts starts;                                        ///< Any other start that is not a range.
  double timeStep = 0;                                   ///< A flow's. 0 leaves it to the survey.
  Show show = Show::Exponent;
  std::int64_t warmup = 200;
  std::int64_t iterations = 2000;  ///< The warmup included.
  Precision precision = Precision::F64;
  Size size{1920, 1080};
  int samples = 1;           ///< Along each side of a pixel.
  bool autoSamples = false;  ///< The picture takes more where they show. The field has 1, as `samples` says.
  Palette palette = defaultPalette();
  Lighting lighting;
  VolumeView volume;
  FigureStyle figure;
  SurveyMark survey;

  /// The field has an exponent for every sample. Voxels' layers lie one below another in it.
  Size fieldSize() const {
    return {size.width * samples, size.height * samples * std::max(1, volume.layers)};
  }
  /// Of the finest grid that the picture takes samples from.
  int finestSamples() const { return autoSamples ? autoSamplesSide : samples; }
  void setSamples(int count, bool adaptive = false) {
    samples = adaptive ? 1 : count;
    autoSamples = adaptive;
  }
  bool operator==(const Scene&) const = default;
};

/// The most pairs of letters that can meet in a morph.
inline constexpr int maxMorphPairs = 12;

/// The letters of the pattern and of its morph at each step, until both repeat. Throws bad input if there are
/// too many. With no morph a pair is one letter twice.
std::vector<std::pair<char, char>> morphSteps(const Scene& scene);

/// The warmup that goes with an iteration count when the user names none.
std::int64_t defaultWarmup(std::int64_t iterations);
inline std::int64_t volumeWarmup(std::int64_t iterations) {
  return std::max<std::int64_t>(1, iterations / 4);
}

/// Whether the scene's precision tells neighbouring samples apart.
bool resolves(const Scene& scene);

/// Throws bad input, naming the setting, unless the scene can be rendered.
void validate(const Scene& scene);
/// The same for all but what compiling finds: a formula that needs too many numbers.
void validateUncompiled(const Scene& scene);
/// The same for all but the formula and the palette.
void validateNumbers(const Scene& scene);

}  // namespace lyapunov
