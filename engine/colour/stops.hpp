#pragma once

#include "engine/colour/colour_spaces.hpp"
#include "engine/values/palette.hpp"

// A gradient's colours at their positions: its stops. Nothing here is reversed or repeated.
namespace lyapunov {

/// The light at any position from 0 to 1.
class StopCurve {
 public:
  explicit StopCurve(const Gradient& gradient);
  Light at(double position) const;

 private:
  bool stepped_;
  std::vector<Rgb> colours_;
  std::vector<Oklab> oklab_;
  std::vector<double> positions_;
};

/// These return the stop's index afterwards. A new stop has the colour that was there.
std::size_t addStop(Gradient& gradient, double position);
std::size_t moveStop(Gradient& gradient, std::size_t index, double position);
/// The other stops stay where they are.
void removeStop(Gradient& gradient, std::size_t index);

}  // namespace lyapunov
