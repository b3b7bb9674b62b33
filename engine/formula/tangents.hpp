#pragma once

#include "engine/formula/motion.hpp"

namespace lyapunov::formula {

/// Carries tangent vectors, and perhaps a volume, along an orbit. No step takes a norm or a logarithm: a
/// flush scales each by a power of two, which is exact, and a close takes what is left.
class Tangents {
 public:
  /// What they gained since the last close, in bits, once one is due.
  struct Closing {
    Vector gains;       ///< Each vector's, then the volume's.
    Expression turned;  ///< How far the vectors' directions have moved.
  };

  Tangents(Machine& machine, const Motion& motion, const SystemBuild& build, int vectors, bool volume,
           bool flow);

  /// The bits that the first has gained since the last flush.
  Expression flushedBits(bool summed) const { return flushed_[summed ? 1 : 0]; }
  /// A fate below if, at a summed flush, one of them has come near an end of the precision's range. Else 0.
  Expression strayed() const { return strayed_; }

  /// The smallest of the first one's components, in size.
  Expression leastPart() const;

  /// If `kept`, a lane that is not `running` goes back to the segment's start.
  Closing close(bool summed, Expression running, bool kept);

 private:
  /// A vector, or a map's volume, which has one component.
  struct Carried {
    Vector first;
    Vector value;
    Expression bits;
    bool inWarmup;
    Vector before;
  };

  void add(const Vector& first, bool inWarmup);
  void flush(const Carried& carried, bool leading);

  Machine& machine_;
  const SystemBuild& build_;
  int vectors_;
  std::vector<Carried> carried_;
  Vector divergence_;  ///< A flow's, if it is asked for.
  Vector flushed_;
  Expression strayed_;
  Expression intact_;  ///< 0 at a first flush that finds a component of the first vector annulled.
};

/// As FATE_REGISTER has them. A tangent vector soars just before its orbit escapes, so that refuses the pixel
/// only if the segment ends first.
inline constexpr double soaringFate = 0.5;
inline constexpr double refusedFate = 2;

/// The gain of a segment whose slopes multiply to zero. Sums of it stay finite in f32.
inline constexpr double vanishedBits = -0x1p90;

}  // namespace lyapunov::formula
