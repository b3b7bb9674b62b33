#pragma once

#include <optional>

#include "engine/scene/camera.hpp"

// Scenes that go from flat to volume and back, and changes to a volume that bring others with them.
namespace lyapunov::explorer {

/// The volume that holds a flat scene's picture. Its third axis is `wish`, if that is a fixed number in use,
/// or else a rate or a parameter. With neither, a step of the pattern gets a letter of its own, and the
/// picture is where that equals the letter it was. Throws bad input for a picture with one axis.
Scene lifted(Scene flat, const std::optional<NumberName>& wish = {});

/// The flat picture through a volume, at the same size, with the counts that suit a flat one.
Scene lowered(const Scene& volume, double depth);

/// For a scene that an edit has made of another. A camera and a cut keep their places in a box that has
/// changed, and a scene that has become a volume, or ceased to be one, gets what suits it.
Scene carriedOver(const Scene& before, Scene after);

/// The value of the third axis that is this share of the way from the box's back to its front.
double depthAtShare(const Scene& volume, double share);
/// Of the cut, or 1.
double cutShare(const Scene& volume);

}  // namespace lyapunov::explorer
