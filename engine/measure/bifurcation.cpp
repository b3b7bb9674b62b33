#include "engine/measure/bifurcation.hpp"

#include <limits>
#include <mutex>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/formats/diagram.hpp"
#include "engine/formula/motion.hpp"
#include "engine/formula/scalar.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

// A glance along a line takes so many of a map's steps.
constexpr std::int64_t glanceWarmup = 600;
constexpr std::int64_t glanceSteps = 1200;
/// A flow takes steps enough to cover this much time for each of those, within limits.
constexpr double timePerMapStep = 0.25;
constexpr double leastLengthening = 3;
constexpr double mostLengthening = 16;

/// A system's step with no tangent vectors.
struct BareMotion {
  explicit BareMotion(const Job& job)
      : formula([&] {
          formula::Machine machine;
          const formula::Motion motion(*job.definition, machine);
          return Formula(machine.finish());
        }()),
        uniforms(formula.uniforms(job.arguments)) {}

  Formula formula;
  std::vector<formula::Scaled> uniforms;
};

/// One orbit of it in doubles or, several times slower, in numbers that cannot underflow.
template <bool unbounded>
class BareOrbit {
 public:
  BareOrbit(const Job& job, const BareMotion& motion, Rates point)
      : job_(job),
        code_(motion.formula.code()),
        rates_(job.ratesAt(point)),
        registers_(words * code_.registers) {
    for (int index = code_.firstUniform; const formula::Scaled& uniform : motion.uniforms)
      set(index++, uniform);
    set(UP_REGISTER, formula::scaledOf(point.a));
    set(ACROSS_REGISTER, formula::scaledOf(point.b));
    run(PART_START, 0);
  }

  void advance(std::int64_t step) { run(PART_STEP, step); }
  double variable(int index) const {
    const double* held = &registers_[words * (FIRST_STATE_REGISTER + index)];
    return unbounded ? formula::Scaled{held[0], held[words - 1]}.value() : held[0];
  }

 private:
  using Lane = formula::OneLane<double>;
  static constexpr std::size_t words = unbounded ? 2 : 1;

  void set(int index, const formula::Scaled& number) {
    registers_[words * index] = unbounded ? number.mantissa : number.value();
    if (unbounded) registers_[words * index + 1] = number.exponent;
  }

  void run(int part, std::int64_t step) {
    if (code_.readsRate || part == PART_START) {
      const double rate = rates_[job_.placeAt(step)];
      unbounded ? set(RATE_REGISTER, formula::scaledOf(rate)) : void(registers_[RATE_REGISTER] = rate);
    }
    Lane::Block block{registers_.data()};
    for (const auto& [op, to, from] : code_.part(part)) {
      const auto operation = static_cast<int>(op);
      unbounded ? Lane::executeUnbounded(&block, std::numeric_limits<double>::max_exponent, operation, to,
                                         from[0], from[1], from[2], from[3])
                : Lane::execute(&block, operation, to, from[0], from[1], from[2], from[3]);
    }
  }

  const Job& job_;
  const formula::Code& code_;
  std::vector<double> rates_;
  std::vector<double> registers_;
};

template <class Orbit>
std::vector<double> settledValues(Orbit orbit, const Job& job, int count, const std::stop_token& stop) {
  const bool flow = job.definition->syntax.flow;
  std::vector<double> values;
  double earlier = NAN;
  double last = NAN;
  for (std::int64_t step = 0; std::ssize(values) < count && (!flow || step < job.iterations); ++step) {
    if (step % 1024 == 0 && stop.stop_requested()) throw interruption();
    orbit.advance(step);
    for (int index = 0; index < job.definition->variables(); ++index) {
      if (!std::isfinite(orbit.variable(index))) return {};
    }
    if (step < job.warmup) continue;
    const double now = orbit.variable(0);
    const double rise = last - earlier;
    const double fall = last - now;
    if (!flow) values.push_back(now);
    // The top of the parabola through three steps.
    if (flow && rise > 0 && fall >= 0)
      values.push_back(last + (rise - fall) * (rise - fall) / (8 * (rise + fall)));
    earlier = std::exchange(last, now);
  }
  if (values.empty()) values.push_back(last);
  return values;
}

}  // namespace

std::vector<std::vector<double>> settledAt(Scene scene, std::span<const Rates> points, int count, int threads,
                                           const MeasureOptions& options) {
  scene.show = Show::Sum;  // Which makes a system of any map.
  const Job job = makeJob(scene);
  const BareMotion motion(job);
  std::vector<std::vector<double>> settled(points.size());
  std::mutex reporting;
  double done = 0;
  withThreads(usableThreads(threads), [&] {
    parallelFor(static_cast<int>(points.size()), [&](int index) {
      std::vector<double>& values = settled[index];
      values = settledValues(BareOrbit<false>(job, motion, points[index]), job, count, options.stop);
      // A map's orbit that has underflowed may really come back.
      if (!job.definition->syntax.flow && !values.empty() && !std::isnormal(values.back()))
        values = settledValues(BareOrbit<true>(job, motion, points[index]), job, count, options.stop);
      const std::scoped_lock lock(reporting);
      if (options.progress) options.progress(++done / static_cast<double>(points.size()));
    });
  });
  return settled;
}

Bifurcation bifurcationAlong(Scene scene, Rates from, Rates to, Size size, const Crew& processor,
                             const std::stop_token& stop) {
  const double timeStep = systemOf(scene).timeStep;
  const std::int64_t lengthening =
      isFlow(scene) ? std::llround(std::clamp(timePerMapStep / timeStep, leastLengthening, mostLengthening))
                    : 1;
  scene.warmup = lengthening * glanceWarmup;
  scene.iterations = scene.warmup + lengthening * glanceSteps;
  scene.show = Show::Exponent;
  scene.precision = Precision::F64;
  std::vector<Rates> points(size.width);
  for (int column = 0; Rates & point : points) {
    const double along = (column++ + 0.5) / size.width;
    point = {std::lerp(from.a, to.a, along), std::lerp(from.b, to.b, along)};
  }
  Bifurcation diagram{.image = {size, PixelFormat::Rgba8},
                      .exponents = valuesAt(scene, points, processor, {.stop = stop})};
  if (isFlow(scene))
    diagram.neutral = formula::neutralBits / (static_cast<double>(lengthening * glanceSteps) * timeStep);
  const auto settled = settledAt(scene, points, glanceSteps, processor.threads, {.stop = stop});
  diagram.values = settledRange(settled);
  for (const std::uint8_t ink : diagramInk(settled, diagram.values, size, false))
    diagram.image.bytes.insert(diagram.image.bytes.end(), {255, 255, 255, ink});
  return diagram;
}

}  // namespace lyapunov
