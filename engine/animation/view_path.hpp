#pragma once

#include <vector>

#include "engine/animation/dolly.hpp"

namespace lyapunov {

/// Throws bad input unless some motion leads from one view to the other.
void requirePath(const View& from, const View& to);

/// The camera's way along one leg, with the same bits on any machine. Equal shares of it look equally long.
/// It goes straight to a view that is in sight, and otherwise draws back until both are.
class ViewPath {
 public:
  ViewPath(const View& from, const View& to, Size size);

  /// As `apparentLength` measures it.
  double length() const { return length_; }
  View at(double share) const;

  /// Bends the end of this path and the start of the next, so that the camera passes between them with no
  /// jerk. It slows only to turn back. Each pace is in shares of its own path for each frame.
  void join(double pace, ViewPath& next, double nextPace);

 private:
  /// A departure from a dolly that dies away from one of its ends.
  struct Bend {
    Drift velocity{};
    double reach = 0;  ///< A share of the dolly.
  };
  struct Piece {
    Dolly dolly;
    double length;
    double share = 1;  ///< Of the path.
    std::array<Bend, 2> bends{};
  };

  double speedOf(const Drift& velocity) const { return apparentLength(velocity, size_, from_.swapAxes); }
  void add(const Pose& from, const Pose& to);
  void joinPieces(Piece& arriving, double pace, Piece& leaving, double nextPace) const;
  void bend(Piece& piece, int end, const Drift& velocity, double pace) const;

  View from_;
  Size size_;
  Range skews_;
  std::vector<Piece> pieces_;
  double length_ = 0;
};

/// `view` with whole turns added to its rotation, so that it is the shortest turn away from `other`.
View turnedNearest(View view, const View& other);

}  // namespace lyapunov
