#pragma once

#include <vector>

#include "engine/animation/view_path.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {

/// How the system changes along a leg: its pattern, and the numbers that slide.
class Transition {
 public:
  /// Throws bad input, as in "their formulas differ", unless the two valid scenes can blend.
  Transition(Scene from, Scene to);

  bool changes() const { return !moving_.empty(); }
  /// The least change of the system sweeps a deep view away, so this leaves the change to the path's wide
  /// part.
  void paceBy(const ViewPath& path);
  /// It has the first scene's view, counts, palette and mark.
  Scene at(double share) const;

 private:
  struct Moving {
    const Setting* setting;
    Value from;
    Value to;
  };

  Scene start_;
  std::vector<Moving> moving_;
  std::vector<double> progress_{0, 1};  ///< Of the system, at even shares of the leg.
};

}  // namespace lyapunov
