#include <array>

#include "app/cli/commands.hpp"
#include "app/cli/render_summary.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "app/program/unnamed_output.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

RenderReport renderInto(Outputs& outputs, const Job& job, Invocation& invocation) {
  const Stopwatch watch;
  const Crew crew = resolveCrew(invocation, job.precision);
  const double driverSeconds = watch.seconds();
  ProgressBar bar;
  RenderReport report = render(job, crew, std::array<Sink*, 1>{&outputs}, bar.renderOptions(invocation.stop));
  report.seconds.prepare += driverSeconds;
  return report;
}

int runRender(Invocation& invocation) {
  const Stopwatch whole;
  const Arguments& arguments = invocation.arguments;
  const bool json = arguments.has("--json");
  RenderSummary summary{.scene = resolveScene(arguments), .files = resolveOutputPaths(arguments)};
  const Job job = resolveJob(arguments, summary.scene);
  summary.cycleExit = job.cycleExit;

  std::optional<UnnamedOutput> unnamed;
  if (summary.files.empty() && !json) summary.files.push_back(unnamed.emplace().path());
  Outputs outputs(summary.files, summary.scene, resolveOutputOptions(arguments));
  if (outputs.needRender() || json) summary.report = renderInto(outputs, job, invocation);

  const Stopwatch finishing;
  outputs.finish(invocation.stop);
  summary.report.seconds.write += finishing.seconds();
  summary.report.seconds.total = whole.seconds();
  json ? printSummaryJson(summary) : printSummary(summary);
  return 0;
}

}  // namespace

Command renderCommand() {
  return {"render", "Draw a picture. With no -o it goes to lyapunov.png, or to the next free name",
          sceneOptions() + deviceOptions() + outputOptions() +
              Options{{.name = "--json",
                       .help = "Print the report as one JSON object, and write only what -o names",
                       .group = "Output"}},
          runRender};
}

}  // namespace lyapunov
