#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/orbit_notes.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/svg/figure_words.hpp"
#include "engine/measure/escape.hpp"
#include "engine/measure/point.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

constexpr int mostOrbitSteps = 10'000'000;

/// JSON has no infinities.
Json numberJson(double value) { return std::isfinite(value) ? Json(value) : Json(fmt::to_string(value)); }

double sumOf(const PointFindings& findings) {
  return std::accumulate(findings.exponents.begin(), findings.exponents.end(), 0.0);
}

void printFindings(const Scene& scene, const PointFindings& findings) {
  if (findings.escaped()) return;
  const bool flow = isFlow(scene);
  const double factor = unitFactor(scene.figure.unit);
  for (std::size_t index = 0; index < findings.exponents.size(); ++index) {
    fmt::print("{:<9} {: } ± {:.2g} {}\n", showNames[index], findings.exponents[index] * factor,
               findings.errors[index] * factor, unitText(scene));
  }
  if (scene.show == Show::Sum) fmt::print("sum       {: } {}\n", sumOf(findings) * factor, unitText(scene));
  if (scene.show == Show::Dimension) fmt::print("dimension  {:.5g}\n", dimensionOf(scene, findings));
  fmt::print("period     {}{}\n", findings.period == 0 ? "none" : std::to_string(findings.period),
             findings.atRest ? ", at rest" : "");
  fmt::print("from {} iterations, {} of them warmup{}\n", scene.iterations, scene.warmup,
             flow ? fmt::format(", with a time step of {}", scene.timeStep) : "");
}

int runPoint(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const int steps = parseInt("--orbit", arguments.text("--orbit").value_or("0"));
  requireWithin("orbit", steps, 0, mostOrbitSteps);
  const Scene given = resolveScene(arguments);
  const Crew processor = chooseCrew("cpu", Precision::F64, resolveThreads(arguments));
  const Scene scene = surveyedPoint(given, processor, invocation.stop);
  // A GPU is slower than a core at one orbit.
  const std::string backend = arguments.text("--backend").value_or("auto");
  const Crew crew =
      chooseCrew(lowerCase(backend) == "auto" ? "cpu" : backend, scene.precision, resolveThreads(arguments));
  const PointFindings findings = studyPoint(scene, crew, !arguments.has("--no-cycle-exit"), invocation.stop);
  const auto orbit =
      steps > 0 ? orbitAfterWarmup(scene, {}, steps, invocation.stop) : std::vector<std::vector<double>>();
  const UnstableCycles cycles = findUnstableCycles(scene, invocation.stop);
  std::vector<std::string> notes = idleOptions(arguments, scene);
  if (findings.escaped())
    notes.insert(notes.begin(), escapeText(scene, processor, optionWords, invocation.stop));
  std::ranges::move(cycleNotes(scene, cycles), std::back_inserter(notes));
  if (arguments.has("--json")) {
    const double factor = unitFactor(scene.figure.unit);
    Json json{{"exponents", Json::array()},
              {"error", findings.errors.front() * factor},
              {"errors", Json::array()},
              {"unit", nameOf(scene.figure.unit)},
              {"period", findings.period},
              {"at_rest", findings.atRest},
              {"escaped", findings.escaped()},
              {"variables", syntaxOf(scene).variables},
              {"unstable_cycles", cyclesJson(cycles)},
              {"notes", notes},
              {"scene", sceneJson(scene)}};
    for (const double exponent : findings.exponents)
      json["exponents"].push_back(numberJson(exponent * factor));
    for (const double error : findings.errors) json["errors"].push_back(error * factor);
    if (scene.show == Show::Sum) json["sum"] = numberJson(sumOf(findings) * factor);
    if (scene.show == Show::Dimension) json["dimension"] = numberJson(dimensionOf(scene, findings));
    if (steps > 0) json["orbit"] = orbit;
    printJson(json);
    return 0;
  }
  printFindings(scene, findings);
  for (const std::string& note : notes) fmt::print("{}\n", note);
  if (steps > 0) fmt::print("\nstep\t{}\n", fmt::join(syntaxOf(scene).variables, "\t"));
  for (std::size_t at = 0; at < orbit.size(); ++at)
    fmt::print("{}\t{}\n", scene.warmup + at, fmt::join(orbit[at], "\t"));
  return 0;
}

}  // namespace

Command pointCommand() {
  Options options = sceneOptions() + deviceOptions();
  std::erase_if(options, [](const Option& option) {
    return option.group != "Scene" && option.group != "Devices" && option.name != "--unit";
  });
  return {"point",
          "Print one orbit's exponents, their errors and its period",
          options + Options{{"--orbit", "N", "Print the variables too, for so many steps after the warmup"},
                            {"--json", "", "Print one JSON object"}},
          runPoint,
          {"SCENE", "--map", "--formula", "--param", "--start", "--pattern", "--a", "--b", "--show",
           "--iterations", "--unit", "--json"},
          {"--pattern A --a 3.9", "--map henon --param a=1.4 --param b=0.3 --unit nats"}};
}

}  // namespace lyapunov
