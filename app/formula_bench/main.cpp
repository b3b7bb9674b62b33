#include <array>

#include "app/cli/device_list.hpp"
#include "app/cli/text_table.hpp"
#include "app/formula_bench/baselines.hpp"
#include "app/program/program.hpp"
#include "app/program/render_options.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/measure/benchmark.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov {
namespace {

constexpr int timedRuns = 5;

Scene timedScene(Size size) {
  Scene scene;
  setMap(scene, "sine-squared");
  scene.size = size;
  return scene;
}

/// The median mis of `run`, whose first field must satisfy the reference.
std::string judgedMis(Size size, const std::stop_token& stop,
                      const std::function<TimedField(const Job&)>& run) {
  const Job job = makeJob(timedScene(size), false);
  const Verdict verdict = Judge(job, 200, 4e5, stop).judge(run(job).field);
  if (!verdict.passed()) throw failure("a field is wrong: {}", verdict.fault);
  std::vector<double> speeds(timedRuns);
  for (double& speed : speeds) {
    if (stop.stop_requested()) throw interruption();
    speed = mis(size.pixels(), job.iterations, run(job).seconds);
  }
  return fmt::format("{:.0f}", summarise(speeds).median);
}

/// The median time from a formula's text to a small field, for formulas that the running device has not met.
std::string firstPixelMilliseconds(const Crew& crew) {
  std::vector<double> times;
  for (const char* text :
       {"k*cos(x+r)^2", "k*sin(x-r)^3", "k*sin(x*r)", "k*exp(-x^2)+r", "k*abs(sin(x+r))"}) {
    Scene scene = timedScene({16, 16});
    const Stopwatch watch;
    setFormula(scene, text);
    renderField(makeJob(scene), crew);
    times.push_back(watch.seconds() * 1e3);
  }
  return fmt::format("{:.1f}", summarise(times).median);
}

int compareWithBaselines(const Invocation& invocation) {
  const Size gpuSize = parseSize("--size", invocation.arguments.text("--size").value_or("2048x2048"));
  TextTable table{{{"code"}, {"mis", true}, {"new formula, ms", true}}};
  for (const Baseline& baseline : findBaselines()) {
    table.rows.push_back({baseline.name,
                          judgedMis(baseline.onGpu ? gpuSize : Size{64, 32}, invocation.stop, baseline.run),
                          ""});
  }
  for (const auto& device : listedDevices(invocation.arguments)) {
    const DeviceInfo& info = device->info();
    if (!info.hasF64) continue;
    const Crew crew{{device}, 1};
    const std::string speed =
        judgedMis(info.isGpu() ? gpuSize : Size{192, 96}, invocation.stop, [&](const Job& job) {
          const RenderedField rendered = renderField(job, crew, {.stop = invocation.stop});
          return TimedField{rendered.field, rendered.report.seconds.compute};
        });
    table.rows.push_back({fmt::format("{}, {}", info.id(), info.name), speed, firstPixelMilliseconds(crew)});
  }
  table.printAligned();
  return 0;
}

}  // namespace
}  // namespace lyapunov

int main(int argc, char** argv) {
  using namespace lyapunov;
  const Options options{
      {"--backend", "LIST", "Backends or devices, as in cpu:0,vulkan; every device if not given"},
      {"--size", "2048x2048", "Of the picture on a GPU"}};
  return runProgram(
      {"lyapunov-formula-bench",
       "Times k*sin(x+r)^2 in f64 against code written by hand, with no work skipped and cpu on one core",
       {{"", "", options, compareWithBaselines}}},
      argc, argv);
}
