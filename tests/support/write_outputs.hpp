#pragma once

#include "engine/io/outputs.hpp"

namespace lyapunov::test {

/// Writes files from a field in memory, which has the scene's `fieldSize`.
inline void writeOutputs(std::span<const std::filesystem::path> paths, const Scene& scene, const Field& field,
                         const OutputOptions& options = {}) {
  Outputs outputs(paths, scene, options);
  outputs.take({{0, 0, field.size.width, field.size.height}, field.exponents})();
  outputs.finish();
}

}  // namespace lyapunov::test
