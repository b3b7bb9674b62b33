#pragma once

#include <filesystem>
#include <vector>

#include "engine/render/render.hpp"

namespace lyapunov {

struct RenderSummary {
  Scene scene;
  std::vector<std::filesystem::path> files;
  bool cycleExit = true;
  RenderReport report;  ///< It has no contributions if only the scene was written.
};

void printSummary(const RenderSummary& summary);
/// Needs a render's report.
void printSummaryJson(const RenderSummary& summary);

}  // namespace lyapunov
