#pragma once

#include <cstdint>
#include <string>

#include "app/cli/json.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// What a rank tells rank 0 before any work is handed out.
struct Hello {
  std::string version;
  std::string device;
  /// A checksum of small chaotic pictures, which any difference in rounding would change.
  std::uint32_t arithmetic = 0;
  int lanes = 0;
};

/// GPUs that join a crew later are not tried here: the crew takes only those that give its own bits.
Hello helloFrom(const Crew& crew, const Scene& scene, int lanes, const RenderOptions& options);

/// Throws unless another rank, called `name`, would give the same pixels as rank 0.
void requireSameArithmetic(const Hello& own, const Hello& other, const std::string& name);

Json bodyOf(const Hello& hello);
Hello helloIn(const Json& body);

}  // namespace lyapunov
