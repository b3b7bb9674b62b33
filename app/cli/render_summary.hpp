#pragma once

#include <filesystem>
#include <vector>

#include "app/cli/json.hpp"
#include "engine/measure/unstable_cycles.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

struct RenderSummary {
  Scene scene;
  std::vector<std::filesystem::path> files;
  bool cycleExit = true;
  RenderReport report;  ///< It has no contributions if only the scene was written.
  double surveySeconds = 0;
  std::vector<std::string> notes;
  UnstableCycles cycles;
};

/// The devices that drew something, and their shares.
std::string crewText(const RenderReport& report);
/// What the reports of a picture and of a film have in common.
Json reportJson(const RenderReport& report, bool cycleExit, const std::vector<std::filesystem::path>& files);

void printSummary(const RenderSummary& summary);
/// Needs a render's report.
void printSummaryJson(const RenderSummary& summary);

}  // namespace lyapunov
