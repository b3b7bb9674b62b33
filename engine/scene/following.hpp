#pragma once

#include "engine/scene/scene.hpp"

// Iterations and colour ranges that follow the view: `auto`. engine/survey finds their values.
namespace lyapunov {

inline constexpr std::int64_t leastAutoIterations = 2000;

/// Stands for all that decides a scene's exponents, but for its counts, precision and size. It is stored in
/// files, so a setting at its default must never change it.
std::uint64_t viewStamp(const Scene& scene);

/// Whether the survey fits the warmup to the view's cycles, as relief needs at depth. It is part of the
/// stamp.
bool sumsWholeCycles(const Scene& scene);

/// Whether some number follows the view, and was chosen for another or not yet at all.
bool needsSurvey(const Scene& scene);

/// The scene with its present numbers taken as chosen for its view, and following it from there.
Scene following(Scene scene);

/// Gives the scene another frame on the same subject. Numbers that were chosen for the old frame are kept,
/// so that a print looks like its proof.
void reframe(Scene& scene, const View& view);

/// Each makes the number follow the view, which is then due a survey, or fixes it as it is.
void followIterations(Scene& scene, bool follow);
void followRange(Scene& scene, bool follow);

/// Call when a palette's `equalise` has changed. Quantiles that it now needs follow the view.
void updateEqualising(Scene& scene);

/// Sets the counts to a rung of the survey's ladder. A warmup that does not follow stays, and is passed.
void setAutoIterations(Scene& scene, std::int64_t iterations);
void setExposure(Scene& scene, Exposure exposure);

/// A range that follows exposes the new palette as it did the old, unless that has been fitted by hand.
void setPalette(Scene& scene, const Palette& palette);
/// The palette as it would be at an exposure of 1, without quantiles that follow the view.
Palette ownPalette(const Scene& scene);

}  // namespace lyapunov
