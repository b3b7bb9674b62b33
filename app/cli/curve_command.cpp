#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/program/command_line.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/csv.hpp"
#include "engine/formats/svg/curve_figure.hpp"
#include "engine/io/curve_outputs.hpp"
#include "engine/measure/curve.hpp"
#include "engine/measure/orbit_notes.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

/// Takes --size away, since to a scene it is a picture's.
std::optional<int> takePointCount(Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--size");
  if (!text) return std::nullopt;
  arguments.given.erase("--size");
  std::erase(arguments.order, "--size");
  if (lowerCase(*text).find('x') != std::string::npos)
    throw badSetting("size", "'{}' is a picture's size; give a curve its number of points, as in 2000",
                     *text);
  return parseInt("--size", *text);
}

/// The named device if it is the processor.
Crew processorFor(const Arguments& arguments, const Scene& scene, std::vector<std::string>& notes) {
  const std::string backend = arguments.text("--backend").value_or("auto");
  if (lowerCase(backend) != "auto") {
    Crew named = resolveCrew(arguments, scene.precision);
    if (named.devices.front()->info().backend == "cpu") return named;
    notes.push_back(
        fmt::format("--backend {} has no effect, since only the processor gives doubles", backend));
  }
  return chooseCrew("cpu", scene.precision, resolveThreads(arguments));
}

std::string countsText(const Scene& scene) {
  return fmt::format("{} points, from {} iterations, {} of them warmup{}", scene.size.pixels(),
                     scene.iterations, scene.warmup,
                     isFlow(scene) ? fmt::format(", with a time step of {}", scene.timeStep) : "");
}

int runCurve(Invocation& invocation) {
  Arguments& arguments = invocation.arguments;
  const std::optional<int> points = takePointCount(arguments);
  Scene scene = curveScene(resolveScene(arguments), points);
  refuseFlatStart(scene);
  const std::vector<std::filesystem::path> paths = resolveOutputPaths(arguments);
  CurveOutputs outputs(paths);
  std::vector<std::string> notes = idleOptions(arguments, scene);
  const Crew crew = processorFor(arguments, scene, notes);
  scene = surveyedCurve(scene, {}, crew, invocation.stop);

  std::vector<Show> channels;
  if (outputs.wantFigure()) channels = plottedChannels(scene);
  if (paths.empty() || outputs.wantTable()) channels = curveChannels(scene);
  const CurveValues curve = [&] {
    ProgressBar bar;
    return measureCurve(
        scene, channels, outputs.wantDiagram(scene), crew,
        {!arguments.has("--no-cycle-exit"), invocation.stop, [&](double done) { bar.show(done); }});
  }();
  std::ranges::move(curveNotes(curve, optionWords, invocation.stop), std::back_inserter(notes));
  if (paths.empty()) {
    fmt::print("{}", curveToCsv(curve));
    std::ranges::for_each(notes, tell);
    return 0;
  }
  outputs.finish(curve, invocation.stop);
  fmt::print("{}\n", countsText(scene));
  for (const std::string& note : notes) fmt::print("{}\n", note);
  for (const std::filesystem::path& path : paths) fmt::print("wrote {}\n", path.string());
  return 0;
}

}  // namespace

Command curveCommand() {
  Options options = sceneAndCurveOptions() + deviceOptions();
  std::erase_if(options, [](const Option& option) {
    constexpr std::array unused{"Picture",  "Gradients", "Light",      "Volume",
                                "--rotate", "--skew",    "--bar-label"};
    return std::ranges::count(unused, option.group) + std::ranges::count(unused, option.name) > 0;
  });
  return {
      "curve",
      "Give the exponents along one range. With no -o they go to stdout, as CSV",
      options +
          Options{{"--size", fmt::to_string(usualCurvePoints), "The number of points", false, "", "Output"},
                  {"--output", "FILE", ".csv, .svg, .npz or .toml; it may repeat", true, "-o", "Output"}},
      runCurve,
      {"SCENE", "--output", "--map", "--formula", "--param", "--start", "--pattern", "--a", "--show",
       "--size", "--unit"},
      {"--pattern A --a 2.5:4 -o logistic.svg", "--map henon --param a=0:1.4 --param b=0.3 -o henon.csv"}};
}

}  // namespace lyapunov
