#include "app/cli/render_summary.hpp"

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "app/program/progress_bar.hpp"
#include "engine/base/version.hpp"

namespace lyapunov {
namespace {

std::string crewText(const RenderSummary& summary) {
  std::vector<std::string> parts;
  for (const auto& [device, pixels] : summary.report.contributions) {
    const double percent =
        100.0 * static_cast<double>(pixels) / static_cast<double>(summary.scene.fieldSize().pixels());
    parts.push_back(
        fmt::format("{} ({}{})", device.name, device.id(),
                    summary.report.contributions.size() > 1 ? fmt::format(", {:.0f}%", percent) : ""));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace

void printSummary(const RenderSummary& summary) {
  const auto& [scene, files, cycleExit, report] = summary;
  if (!report.contributions.empty()) {
    fmt::print("{}x{}{}, {} iterations in {} on {}\n", scene.size.width, scene.size.height,
               scene.samples > 1 ? fmt::format(" with {0}x{0} samples", scene.samples) : "", scene.iterations,
               nameOf(scene.precision), crewText(summary));
    fmt::print("{} in all, {} computing at {:.{}f} {}mis\n", durationText(report.seconds.total),
               durationText(report.seconds.compute), report.mis, report.mis < 10 ? 2 : 0,
               cycleExit ? "effective " : "");
  }
  for (const std::filesystem::path& file : files) fmt::print("wrote {}\n", file.string());
}

void printSummaryJson(const RenderSummary& summary) {
  const RenderReport& report = summary.report;
  const DeviceInfo& busiest = report.contributions.at(0).device;
  const PhaseSeconds& seconds = report.seconds;
  Json json{{"version", version()},
            {"backend", busiest.backend},
            {"device", busiest.name},
            {"mis", report.mis},
            {"cycle_exit", summary.cycleExit},
            {"seconds",
             {{"prepare", seconds.prepare},
              {"upload", seconds.upload},
              {"compute", seconds.compute},
              {"read", seconds.read},
              {"colour", seconds.colour},
              {"write", seconds.write},
              {"total", seconds.total}}},
            {"outputs", Json::array()}};
  if (report.kernelSeconds) json["seconds"]["kernel"] = *report.kernelSeconds;
  for (const std::filesystem::path& file : summary.files) json["outputs"].push_back(file.string());
  for (const auto& [device, pixels] : report.contributions) {
    json["devices"].push_back(
        {{"id", device.id()}, {"name", device.name}, {"driver", device.driver}, {"samples", pixels}});
  }
  json["scene"] = sceneJson(summary.scene);
  printJson(json);
}

}  // namespace lyapunov
