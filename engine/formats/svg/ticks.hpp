#pragma once

#include <string>
#include <vector>

namespace lyapunov {

struct Tick {
  double value;
  std::string label;  ///< In ASCII, such as 3.85 or -2e-9.
};

/// The multiples of a round step (1, 2 or 5 times a power of ten) from `from` to `to`, ends included, in
/// rising order whichever end is the greater. The step is the finest that gives at most `most` ticks.
std::vector<Tick> roundTicks(double from, double to, int most);

}  // namespace lyapunov
