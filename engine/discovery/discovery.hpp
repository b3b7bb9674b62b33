#pragma once

#include <functional>
#include <stop_token>

#include "engine/render/crew.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

inline constexpr int mostOffers = 200;

struct DiscoveryOptions {
  int seed = 1;
  int count = 20;
  bool anyPattern = false;  ///< Each offer has a random pattern, if the axes are the rates A and B.
  bool anyPalette = false;  ///< Offers take built-in palettes in turn.
};

/// Finds striking views within the scene's, and calls `offer` with each: the scene, with that view and the
/// iterations and exposure that a survey chose for it. Neither the threads nor the count changes which comes
/// when. Returns how many there were, which is fewer than asked if the view has no more to give. A stop
/// throws an interruption.
int discover(const Scene& scene, const DiscoveryOptions& options, const Crew& processor,
             const std::function<void(const Scene&)>& offer, const std::stop_token& stop = {});

}  // namespace lyapunov
