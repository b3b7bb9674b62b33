#include "app/cli/render_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/orbit_notes.hpp"
#include "app/program/progress_bar.hpp"
#include "engine/base/version.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
std::string crewText(const RenderReport& report) {
  double total = 0;
  for (const Contribution& share : report.contributions) total += static_cast<double>(share.pixels);
  std::vector<std::string> parts;
  for (const auto& [device, pixels] : report.contributions) {
    const double percent = 100.0 * static_cast<double>(pixels) / total;
    parts.push_back(fmt::format("{} ({}{})", device.name, device.id(),
                                report.contributions.size() > 1 ? fmt::format(", {:.0f}%", percent) : ""));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

namespace {

/// Says what was chosen, as the options that would choose it again.
std::string samplesText(const Scene& scene, const RenderReport& report) {
  if (!scene.autoSamples) return scene.samples > 1 ? fmt::format(" with {0}x{0} samples", scene.samples) : "";
  return fmt::format(" with {:.1f} samples a pixel",
                     static_cast<double>(report.samples()) / static_cast<double>(scene.size.pixels()));
}

void printSurvey(const Scene& scene) {
  const SurveyMark& mark = scene.survey;
  if (!mark.iterations && !mark.range && !mark.timeStep && !mark.level && !mark.density && !mark.eye) return;
  const VolumeView& volume = scene.volume;
  std::string seen;
  if (mark.level) seen += fmt::format(" --level {}", levelOf(scene));
  if (mark.density && volume.look == Look::Glass) seen += fmt::format(" --density {}", densityOf(scene));
  if (mark.eye) seen += " --eye " + textOf(volume.eye.value());
  fmt::print("auto chose{}{}{}{}{}\n", mark.timeStep ? fmt::format(" --dt {}", scene.timeStep) : "",
             mark.iterations ? fmt::format(" --iterations {}", scene.iterations) : "",
             mark.warmup ? fmt::format(" --warmup {}", scene.warmup) : "",
             mark.range ? fmt::format(" --range {}:{}", isSigned(scene.show) ? -scene.palette.order.range : 0,
                                      scene.palette.chaos.range)
                        : "",
             volume.layers == 0 ? seen : "");
  if (!mark.converged)
    fmt::print("the view has not converged at auto's limit; give more --iterations for a true picture\n");
}

}  // namespace

void printSummary(const RenderSummary& summary) {
  const auto& [scene, files, cycleExit, report, surveySeconds, notes, cycles] = summary;
  if (!report.contributions.empty()) {
    fmt::print(
        "{}{}, {} iterations in {} on {}\n",
        scene.volume.layers != 0 ? textOf(Lattice{scene.size, scene.volume.layers}) : sizeText(scene.size),
        samplesText(scene, report), scene.iterations, nameOf(scene.precision), crewText(report));
    fmt::print("{} in all, {} computing at {:.{}f} {}mis\n", durationText(report.seconds.total),
               durationText(report.seconds.compute), report.mis, report.mis < 10 ? 2 : 0,
               cycleExit && (report.rays.orbits == 0 || !scene.formula.empty()) ? "effective " : "");
  }
  printSurvey(scene);
  for (const std::string& note : notes) fmt::print("{}\n", note);
  for (const std::filesystem::path& file : files) fmt::print("wrote {}\n", file.string());
}

Json reportJson(const RenderReport& report, bool cycleExit, const std::vector<std::filesystem::path>& files) {
  const DeviceInfo busiest =
      report.contributions.empty() ? DeviceInfo{} : report.contributions.front().device;
  const PhaseSeconds& seconds = report.seconds;
  Json json{{"version", version()},
            {"backend", busiest.backend},
            {"device", busiest.name},
            {"mis", report.mis},
            {"cycle_exit", cycleExit},
            {"seconds",
             {{"prepare", seconds.prepare},
              {"upload", seconds.upload},
              {"compute", seconds.compute},
              {"read", seconds.read},
              {"colour", seconds.colour},
              {"write", seconds.write},
              {"total", seconds.total}}},
            {"outputs", Json::array()},
            {"devices", Json::array()}};
  if (report.kernelSeconds) json["seconds"]["kernel"] = *report.kernelSeconds;
  for (const std::filesystem::path& file : files) json["outputs"].push_back(file.string());
  for (const auto& [device, pixels] : report.contributions) {
    json["devices"].push_back(
        {{"id", device.id()}, {"name", device.name}, {"driver", device.driver}, {"samples", pixels}});
  }
  return json;
}

void printSummaryJson(const RenderSummary& summary) {
  Json json = reportJson(summary.report, summary.cycleExit, summary.files);
  json["seconds"]["survey"] = summary.surveySeconds;
  json["converged"] = summary.scene.survey.iterations ? Json(summary.scene.survey.converged) : Json();
  if (isVolume(summary.scene)) json["orbits"] = summary.report.orbits();
  json["escaped"] = summary.report.escaped;
  json["unstable_cycles"] = cyclesJson(summary.cycles);
  json["notes"] = summary.notes;
  json["scene"] = sceneJson(summary.scene);
  printJson(json);
}

}  // namespace lyapunov
