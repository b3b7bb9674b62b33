#pragma once

#include "app/explorer/model/explorer.hpp"
#include "app/explorer/model/glide.hpp"
#include "engine/scene/settings.hpp"

// Actions that enter, leave and change a volume. One that cannot be made leaves a notice and the picture as
// it was.
namespace lyapunov::explorer {

/// Lifts a flat picture into its volume, or goes back to the flat one. Either is found again as it was left,
/// so long as the other has the same box and system.
void switchDimensions(Explorer& explorer);

/// Opens the flat picture through what a pixel of a volume shows, with that point pinned, once its ray has
/// been followed.
void openSurface(Explorer& explorer, Point pixel);

/// The shift orbits, as if the hand held the near side of the box. The doublings approach, and the degrees
/// turn the eye to the left where it is.
void fly(Explorer& explorer, const Motion& motion);
/// The eye stays, and what it sees moves by so many pixels.
void lookAround(Explorer& explorer, Point shift);
/// The eye and its target move, so that what is at the target moves by so many pixels.
void slideCamera(Explorer& explorer, Point shift);
/// Back to the camera that the volume was opened with, or else to the one that its survey chooses.
void resetCamera(Explorer& explorer);

/// Changes one of the scene's settings, as its option would.
void changeSetting(Explorer& explorer, const std::string& key, const Value& value,
                   std::string_view gesture = {});
void switchLook(Explorer& explorer);
/// The levels between which the palette has most of its colours.
Range usualLevels(const Scene& scene);
/// Each by so many presses of a key.
void nudgeLevel(Explorer& explorer, double steps);
void nudgeDensity(Explorer& explorer, double steps);
void nudgeCut(Explorer& explorer, double steps);
void switchCut(Explorer& explorer);
/// A cut can leave no less of the box than this.
inline constexpr double leastCutShare = 0.005;

}  // namespace lyapunov::explorer
