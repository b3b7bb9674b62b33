#pragma once

#include <random>
#include <string>

#include "engine/scene/scene.hpp"

namespace lyapunov::test {

/// A valid scene in which every setting varies, and whose numbers use all their bits.
Scene randomScene(std::mt19937& random);

/// The text after a few slips: characters lost, doubled or swapped for others, or its end cut off.
std::string mistyped(std::string text, std::mt19937& random);

}  // namespace lyapunov::test
