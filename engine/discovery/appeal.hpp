#pragma once

#include <vector>

#include "engine/measure/elongation.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// What a small field shows. Shares are of its pixels, and lengths are in units of its shorter side.
struct Features {
  double order = 0;
  double escape = 0;
  double scale = 0;   ///< The median size of an ordered exponent.
  double grain = 0;   ///< The share that is ordered and unlike its neighbours in every direction.
  double body = 0;    ///< The radius of the largest disc of order.
  double gap = 0;     ///< The same for chaos.
  double spread = 0;  ///< The share of the field's parts that hold both order and chaos.
  double focus = 0;   ///< How much more order the middle has than the border.
  double veins = 0;   ///< The share that lies on a superstable curve, well within order.
  double curl = 0;    ///< How much the shading of order turns within a small part: 0 for straight tubes.
  Elongation shapes;
};

Features featuresOf(const Field& field);

/// What a search prefers. Searches differ in it, so that they do not all end at one kind of picture.
struct Taste {
  double order = 0.5;
  double body = 0.16;
};

/// From 0 to 1. It is high for bodies of order with limbs that reach through chaos in all directions, and low
/// for a blank, stripes or grain.
double appealOf(const Features& features, const Taste& taste = {});

/// A corner between four ordered pixels that has much chaos nearby.
struct Shore {
  int x;
  int y;
  double order;  ///< The share nearby, which is low on a small island.
};

std::vector<Shore> shoresOf(const Field& field);

/// The correlation of two fields' layouts of order, or that with one of them mirrored if it is higher. They
/// must have one size.
double resemblance(const Field& first, const Field& second);

}  // namespace lyapunov
