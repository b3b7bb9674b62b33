#pragma once

#include <array>

#include "engine/base/geometry.hpp"

namespace lyapunov {

/// `from` is at the left or the bottom. With `to` below `from` the picture is mirrored.
struct Range {
  double from = 2;
  double to = 4;

  double span() const { return to - from; }
  double centre() const { return from + span() / 2; }
  bool operator==(const Range&) const = default;
};

inline Range rangeAbout(double centre, double span) { return {centre - span / 2, centre + span / 2}; }

/// In degrees. It opens out slanting needles that are 100,000 times as long as wide.
inline constexpr double maxSkew = 89.999;

/// The part of the (A, B) plane in the picture. The ranges fill the frame; the picture is then sheared
/// and turned about its centre, rigidly on the screen. Every affine view can be written this way.
struct View {
  Range a;
  Range b;
  double rotation = 0;    ///< Degrees, anticlockwise.
  double skew = 0;        ///< Degrees by which the vertical axis leans to the left before the rotation.
  bool swapAxes = false;  ///< A runs left to right and B bottom to top, not the other way round.

  bool operator==(const View&) const = default;
};

struct Rates {
  double a = 0;
  double b = 0;

  bool operator==(const Rates&) const = default;
};

/// A view laid over pixels. Positions are in pixels from the top left corner, so a pixel's centre is at
/// (column + 0.5, row + 0.5). A rate is a column term plus a row term, with the same bits on any machine.
class Grid {
 public:
  Grid(const View& view, Size size);

  Size size() const { return size_; }
  /// The same ranges over other pixels.
  Grid withSize(Size size) const;
  Rates columnTerm(double x) const;
  Rates rowTerm(double y) const;
  Rates at(double x, double y) const;
  Rates atPixel(int column, int row) const { return at(column + 0.5, row + 0.5); }

  /// The change in the rates from one column to the next, and from one row to the one below.
  Rates perColumn() const;
  Rates perRow() const;

 private:
  Rates ordered(double horizontal, double vertical) const;

  Size size_;
  Range horizontal_;
  Range vertical_;
  bool swapAxes_;
  /// Takes an offset from the centre (right, down) on the screen to one in the unturned frame.
  std::array<std::array<double, 2>, 2> turn_;
};

}  // namespace lyapunov
