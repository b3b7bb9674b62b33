#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

struct OpenedOut {
  enum class Outcome {
    Opened,
    AlreadyOpen,  ///< The shapes are about as wide as long, or there are none.
    Stripes,      ///< No stretch within reach makes them any rounder.
    AtLimit,      ///< The greatest skew stopped it. The view is as far as it got.
  };

  Outcome outcome;
  View view;  ///< For the scene's size, about the same centre.
};

/// Finds the stretch and skew that make needles as wide as they are long, from a few small renders. The
/// precision still resolves the result with `finer` times as many pixels a side, whatever the scene's
/// samples.
OpenedOut openOut(const Scene& scene, double finer, const Crew& crew, const std::stop_token& stop = {});

}  // namespace lyapunov
