#include "app/cli/render_command.hpp"

#include <algorithm>
#include <array>

#include "app/cli/commands.hpp"
#include "app/cli/orbit_notes.hpp"
#include "app/cli/render_summary.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "app/program/unnamed_output.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/render/picture.hpp"

namespace lyapunov {
namespace {

RenderReport renderHere(const Picture& picture, Outputs& outputs, Invocation& invocation,
                        const RenderOptions& options) {
  const Job job = makeJob(picture.scene, picture.cycleExit);
  const Stopwatch watch;
  const Crew crew = resolveCrew(invocation.arguments, job.precision);
  const double driverSeconds = watch.seconds();
  RenderReport report = renderPicture(picture.scene, job, crew, std::array<Sink*, 1>{&outputs}, options);
  report.seconds.prepare += driverSeconds;
  return report;
}

/// A picture that is drawn again over itself keeps its depth and resolution, unless the user gives others.
OutputOptions optionsKeepingInput(const Arguments& arguments) {
  const std::filesystem::path input = arguments.text("SCENE").value_or("");
  const auto isInput = [&](const std::filesystem::path& output) {
    std::error_code absent;
    return std::filesystem::equivalent(input, output, absent);
  };
  return resolveOutputOptions(arguments,
                              std::ranges::any_of(resolveOutputPaths(arguments), isInput) ? input : "");
}

int runRender(Invocation& invocation, const PictureRenderer& renderer) {
  const Stopwatch whole;
  const Arguments& arguments = invocation.arguments;
  const bool json = arguments.has("--json");
  RenderSummary summary{.scene = resolveScene(arguments), .files = resolveOutputPaths(arguments)};
  summary.cycleExit = resolveJob(arguments, summary.scene).cycleExit;

  const Stopwatch surveying;
  summary.scene = surveyed(invocation, summary.scene);
  summary.surveySeconds = surveying.seconds();
  summary.notes = idleOptions(arguments, summary.scene);

  const bool unnamed = summary.files.empty() && !json;
  if (unnamed) summary.files = {freePictureName()};
  const Picture picture{summary.scene, summary.files, optionsKeepingInput(arguments), summary.cycleExit};
  Outputs outputs(picture.paths, picture.scene, picture.options);
  if (outputs.needRender() || json) {
    summary.cycles = findUnstableCycles(summary.scene, invocation.stop, resolveThreads(arguments));
    ProgressBar bar;
    summary.report = renderer(picture, outputs, invocation, bar.renderOptions(invocation.stop));
    std::ranges::move(stripeNotes(summary.scene), std::back_inserter(summary.notes));
    std::ranges::move(escapeNotes(summary.scene, summary.report.escaped), std::back_inserter(summary.notes));
    std::ranges::move(emptyViewNotes(summary.scene, summary.report.rays.hits, optionWords),
                      std::back_inserter(summary.notes));
    std::ranges::move(cycleNotes(summary.scene, summary.cycles), std::back_inserter(summary.notes));
  }

  const Stopwatch finishing;
  if (unnamed) {
    // The name may have been taken meanwhile. Claiming it earlier would leave an empty file after a crash.
    outputs.complete(invocation.stop);
    summary.files = {claimPictureName()};
    outputs.publishAs(summary.files.front());
  } else {
    outputs.finish(invocation.stop);
  }
  summary.report.seconds.write += finishing.seconds();
  summary.report.seconds.total = whole.seconds();
  json ? printSummaryJson(summary) : printSummary(summary);
  return 0;
}

}  // namespace

Command renderCommand(PictureRenderer renderer) {
  return {
      "render",
      "Draw a picture. With no -o it goes to lyapunov.png, or to the next free name",
      sceneOptions() + deviceOptions() + outputOptions() +
          Options{{.name = "--json",
                   .help = "Print the report as one JSON object, and write only what -o names",
                   .group = "Output"}},
      [renderer = std::move(renderer)](Invocation& invocation) { return runRender(invocation, renderer); },
      {"SCENE", "--output", "--preset", "--pattern", "--a", "--b", "--map", "--formula", "--param", "--size",
       "--samples", "--palette", "--backend"},
      {"--preset swallow --samples 2 -o swallow.png",
       "swallow.png --palette ember --size 3840x2160 -o large.png",
       "--map henon --show period -o periods.svg"}};
}

Command renderCommand() { return renderCommand(renderHere); }

}  // namespace lyapunov
