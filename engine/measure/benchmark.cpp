#include "engine/measure/benchmark.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/measure/busy_share.hpp"
#include "engine/measure/textbook_loop.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// Enough to catch a wrong kernel in about a tenth of a second.
constexpr int judgedPixels = 400;
constexpr double judgedSteps = 8e5;
/// The textbook loop and the floor are each timed for about this long.
constexpr double yardstickSeconds = 0.02;
constexpr int mostTextbookIterations = 100'000;
/// Further runs of a floor that a render has beaten.
constexpr int mostFloorRetries = 8;

/// The same kernel, with orbits short enough for the textbook loop to judge and to time.
Job shortened(Job job, int most = mostTextbookIterations) {
  if (job.iterations <= most) return job;
  job.warmup =
      static_cast<int>(divideUp<std::int64_t>(std::int64_t{job.warmup} * (most - 1), job.iterations));
  job.iterations = most;
  return job;
}

std::optional<double> measureTextbook(const Scene& scene) {
  if (isVolume(scene)) return measureTextbook(layerOf(scene, 0, 1));
  const Job job = shortened(makeJob(scene));
  const std::optional<TextbookLoop> loop = textbookLoopFor(scene);
  if (!loop) return std::nullopt;
  const Size size = job.size();
  std::int64_t pixels = 0;
  const Stopwatch watch;
  while (watch.seconds() < yardstickSeconds) {
    // Odd strides wander over the whole view.
    for (const auto end = pixels + 1 + 2000 / job.iterations; pixels < end; ++pixels) {
      loop->exponentAt(job, job.grid.atPixel(static_cast<int>(pixels * 7919 % size.width),
                                             static_cast<int>(pixels * 4999 % size.height)));
    }
  }
  return mis(pixels, job.iterations, watch.seconds());
}

/// It is one launch, so its orbits are short and its picture grows only until it can be timed.
std::optional<double> measureTextbookKernel(BenchmarkCase subject) {
  if (isVolume(subject.scene)) subject.scene = layerOf(subject.scene, 0, 1);
  const std::optional<TextbookLoop> loop = textbookLoopFor(subject.scene);
  const auto kernel = loop ? subject.device->textbookKernel(loop->step, subject.scene.precision) : nullptr;
  if (!kernel) return std::nullopt;
  Job job = shortened(makeJob(subject.scene), 2000);
  for (int side = 32;; side *= 2) {
    job.grid = job.grid.withSize({side, side});
    const double seconds = std::min(kernel(job).seconds, kernel(job).seconds);
    if (seconds > yardstickSeconds || side == 4096) return mis(job.size().pixels(), job.iterations, seconds);
  }
}

/// The median time from a formula's text to a small field.
double measureNewFormulas(const Crew& crew, Precision precision, const RenderOptions& options) {
  std::vector<double> times;
  for (const char* text : {"r*cos(x+1)^2", "2*sin(x-r)^3", "2*sin(x*r)", "exp(-x^2)+r", "2*abs(sin(x+r))"}) {
    Scene scene{.size = {16, 16}};
    scene.precision = precision;
    const Stopwatch watch;
    setFormula(scene, text);
    renderField(makeJob(scene), crew, options);
    times.push_back(watch.seconds());
  }
  return summarise(times).median;
}

template <class Value>
Measured summariseOver(const std::vector<RenderReport>& reports, Value value) {
  std::vector<double> values(reports.size());
  std::ranges::transform(reports, values.begin(), value);
  return summarise(std::move(values));
}

}  // namespace

Measured summarise(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t last = values.size() - 1;
  const double median = (values[last / 2] + values[(last + 1) / 2]) / 2;
  return {median, median > 0 ? (values[last - last / 4] - values[last / 4]) / 2 / median : 0};
}

const Benchmark::Yardsticks& Benchmark::yardsticksFor(const Scene& scene) {
  const auto known = std::ranges::find(yardsticks_, scene, &Yardsticks::scene);
  if (known != yardsticks_.end()) return *known;
  const Job job = shortened(makeJob(scene));
  yardsticks_.push_back({scene, Judge(job, judgedPixels, judgedSteps, stop_), measureTextbook(scene)});
  return yardsticks_.back();
}

const FloorGauge& Benchmark::gaugeFor(const BenchmarkCase& subject) {
  const Precision precision = subject.scene.precision;
  return gauges_
      .try_emplace({subject.device.get(), precision, subject.threads}, subject.device, precision,
                   subject.threads, yardstickSeconds)
      .first->second;
}

BenchmarkResult Benchmark::measure(const BenchmarkCase& subject) {
  const Crew crew{{subject.device}, subject.threads};
  const RenderOptions options{.stop = stop_, .building = building_};
  const Job everyStep = makeJob(subject.scene, false);
  const Job skipping = makeJob(subject.scene, true);
  const Yardsticks& yardsticks = yardsticksFor(subject.scene);

  // The runs that are judged also warm the device up.
  BenchmarkResult result{.textbookMis = yardsticks.textbookMis};
  bool endsEarly = false;
  for (const Job* job : {&everyStep, &skipping}) {
    const RenderedField rendered = renderField(Judge::judged(shortened(*job)), crew, options);
    if (job == &everyStep) result.coldPrepareSeconds = rendered.report.seconds.prepare;
    const Verdict verdict = yardsticks.judge.judge(rendered.field);
    if (!verdict.passed()) return {.fault = verdict.fault};
    endsEarly = std::ranges::any_of(rendered.field.exponents, [](float value) { return std::isinf(value); });
  }

  // Taken in turn, the three meet the same noise.
  const FloorGauge& gauge = gaugeFor(subject);
  double floor = 0;
  std::vector<RenderReport> full;
  std::vector<RenderReport> skipped;
  std::vector<double> busy;
  for (int repeat = 0; repeat < repeats_; ++repeat) {
    busy.push_back(busyShare(subject.device->info(), subject.threads));
    floor = std::max(floor, result.runs.floorMis.emplace_back(gauge.floorMis(everyStep)));
    full.push_back(render(everyStep, crew, {}, options));
    skipped.push_back(render(skipping, crew, {}, options));
    result.runs.seconds.push_back(full.back().seconds.compute);
    result.runs.effectiveSeconds.push_back(skipped.back().seconds.compute);
  }
  result.busy = upperQuartile(busy);
  result.mis = summariseOver(full, [](const RenderReport& report) { return report.mis; });
  for (int retry = 0; retry < mostFloorRetries && floor < result.mis.median; ++retry)
    floor = std::max(floor, gauge.floorMis(everyStep));
  if (floor >= result.mis.median || endsEarly) result.floorMis = floor;
  result.effectiveMis = summariseOver(skipped, [](const RenderReport& report) { return report.mis; });
  for (const auto phase : {&PhaseSeconds::prepare, &PhaseSeconds::upload, &PhaseSeconds::compute,
                           &PhaseSeconds::read, &PhaseSeconds::total}) {
    result.seconds.*phase =
        summariseOver(full, [&](const RenderReport& report) { return report.seconds.*phase; }).median;
  }
  if (full.front().kernelSeconds) {
    result.kernelSeconds = summariseOver(full, [](const RenderReport& report) {
                             return report.kernelSeconds.value_or(0);
                           }).median;
  }
  if (subject.extended) {
    result.textbookKernelMis = measureTextbookKernel(subject);
    double& seconds = newFormulaSeconds_[{subject.device.get(), subject.scene.precision}];
    if (seconds == 0) seconds = measureNewFormulas(crew, subject.scene.precision, options);
    result.newFormulaSeconds = seconds;
  }
  return result;
}

BenchmarkResult Benchmark::run(const BenchmarkCase& subject) {
  try {
    return measure(subject);
  } catch (const std::exception& problem) {
    if (stop_.stop_requested()) throw interruption();
    return {.fault = messageOf(problem)};
  }
}

}  // namespace lyapunov
