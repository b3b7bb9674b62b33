#pragma once

#include <cstdint>

#include "engine/values/palette.hpp"

namespace lyapunov {

/// The factors by which a palette's own two ranges have been multiplied.
struct Exposure {
  double order = 1;
  double chaos = 1;

  bool operator==(const Exposure&) const = default;
};

/// Which of a scene's numbers follow its view. The scene holds the numbers themselves either way, so it can
/// always be drawn; engine/survey brings them up to date.
struct SurveyMark {
  bool iterations = false;
  bool warmup = false;  ///< Only with the iterations.
  bool range = false;
  bool timeStep = false;
  Exposure exposure;       ///< 1 unless the range follows.
  std::uint64_t view = 0;  ///< The viewStamp for which the numbers were chosen.
  bool converged = true;
  bool quantiles = false;  ///< Only with an equalised palette.
  bool level = false;      ///< These three are a volume's.
  bool density = false;
  bool eye = false;

  bool any() const { return iterations || range || timeStep || quantiles || level || density || eye; }
  bool operator==(const SurveyMark&) const = default;
};

/// The palette whose ranges are `to` times its own, given that they are now `from` times. A palette that
/// comes back to an exposure has the same bits again.
Palette reexposed(Palette palette, Exposure from, Exposure to);

/// For a palette whose ranges someone has fitted to a deep view, the exposure that they amount to. Any other
/// palette's is 1.
Exposure fittedExposure(const Palette& palette);

}  // namespace lyapunov
