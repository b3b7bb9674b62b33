#pragma once

#include <random>
#include <stop_token>

#include "engine/discovery/appeal.hpp"
#include "engine/render/crew.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// Random numbers that are the same with every standard library.
class Dice {
 public:
  Dice(int seed, int stream) {
    std::seed_seq sequence{seed, stream};
    engine_.seed(sequence);
  }

  double between(double least, double most) {
    return least + (most - least) * 0x1p-32 * static_cast<double>(engine_());
  }
  int below(int count) { return static_cast<int>(between(0, count)); }

 private:
  std::mt19937 engine_;
};

/// A view, and how it looks in a probe.
struct Find {
  Scene scene;
  Taste taste;
  Field probe;
  Features features;
  double appeal = 0;
};

/// Probes the scene with its own counts.
Find appraised(const Scene& scene, const Taste& taste, const Crew& processor, const std::stop_token& stop);

/// Zooms into the scene's view at random, towards structure, and then adjusts the frame for as long as that
/// makes it more appealing.
Find searchWithin(const Scene& scene, Dice& dice, const Crew& processor, const std::stop_token& stop);

/// Whether the two show much the same part of the same fractal.
bool isSamePlace(const Scene& first, const Scene& second);

}  // namespace lyapunov
