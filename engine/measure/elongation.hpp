#pragma once

#include "engine/values/field.hpp"

namespace lyapunov {

/// How a field's shapes are drawn out, taken together.
struct Elongation {
  /// Their length over their width: 1 if they are round or there are none. Grain lowers it, but never to 1.
  double ratio = 1;
  /// The direction across them, as a unit vector to the right and down.
  double acrossX = 1;
  double acrossY = 0;
  /// How far they lie from the centre in that direction. It is 1 if they fill the field evenly.
  double spread = 1;
  /// How much there is to see: the root mean square of the tone's slope, in no fixed unit.
  double detail = 0;
};

/// From the structure tensor of the field, smoothed. Exponents may be of any scale, and infinite.
Elongation elongationOf(const Field& field);

}  // namespace lyapunov
