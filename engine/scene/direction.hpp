#pragma once

// libm's trigonometry differs between machines in the last bit, which chaos would make visible.
namespace lyapunov {

struct Direction {
  double cos;
  double sin;
};

/// Within two roundings everywhere, and exact at right angles.
Direction direction(double degrees);

/// The angle of (x, y) in degrees, for x >= 0. It is within 1e-13, and exact at 0 and ±90.
double angleOf(double x, double y);

}  // namespace lyapunov
