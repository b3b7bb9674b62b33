#pragma once

#include "app/explorer/model/explorer.hpp"
#include "engine/colour/named_palettes.hpp"

// Whether the exposure and the iterations follow the view. Each action is a step of undo, or leaves a notice.
namespace lyapunov::explorer {

/// A locked number stays as it is, wherever the view goes.
void lockIterations(Explorer& explorer, bool locked);
void lockExposure(Explorer& explorer, bool locked);

/// A palette that `recolour` sets is exposed as the old one was, locked or not, unless it was itself fitted
/// to a deep view.
Scene keepingExposure(Scene scene, const std::function<Scene(Scene)>& recolour,
                      const Palette& lastFollowed = defaultPalette());
/// The same, for the picture.
void choosePalette(Explorer& explorer, const Palette& palette);

/// For a scene that has gone home: a locked exposure becomes the one that suited the home view.
Scene exposedForHome(const Explorer& explorer, Scene scene);

/// For a scene from before there were surveys: those of its numbers that nobody chose follow the view.
Scene withDefaultsFollowing(Scene scene);

}  // namespace lyapunov::explorer
