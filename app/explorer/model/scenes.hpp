#pragma once

#include "app/explorer/model/frame.hpp"
#include "engine/scene/framing.hpp"

// Scenes that are derived from the user's own.
namespace lyapunov::explorer {

inline Frame frameOf(const Scene& scene) { return {scene.view, scene.size}; }

/// Whether both are volumes, over the same ranges.
bool sameBox(const Scene& first, const Scene& second);

/// Whether the two give the same exponent wherever they have the same rates.
bool sameOrbits(const Scene& first, const Scene& second);

/// Whether a picture of the old scene may stay until a sharper one comes: only a survey has changed its
/// orbits, and by little.
bool standsInFor(const Scene& old, const Scene& wanted);

/// Whether they differ in nothing but colour.
bool sameField(const Scene& first, const Scene& second);

/// The same ranges at another size, widened only if the precision cannot resolve them there. It takes as
/// many of `samples` as the precision and the memory of a desktop allow.
Scene atSize(Scene scene, Size size, int samples);

/// `size` itself if it has the other's shape to the eye, and otherwise its width with a height that does.
Size shapedLike(Size size, Size shape);

/// The view for another size, whatever `fit` does to it. Shapes that are alike to the eye keep an upright
/// view's ranges.
View fittedView(const Frame& frame, Size size, Fit fit);

/// The scene at another size. A volume keeps its box, and its field of view does the fitting.
Scene fittedScene(Scene scene, Size size, Fit fit);

/// The scene as a window shows it: with the frame's view, and its own width in the frame's shape. A volume
/// keeps its box.
Scene asSeen(Scene scene, const Frame& frame);

/// The view that shows all of the scene's map, if that is built in.
View wholeViewOf(const Scene& scene);

/// Those of the scene's numbers that follow the view, as a survey has found them for the other.
Scene withNumbersOf(Scene scene, const Scene& surveyed);

}  // namespace lyapunov::explorer
