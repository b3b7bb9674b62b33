#include "engine/survey/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/numerics/launch.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"
#include "engine/survey/census.hpp"
#include "engine/survey/false_escapes.hpp"
#include "engine/survey/period_step.hpp"
#include "engine/survey/probes.hpp"
#include "engine/survey/stiff_orbit.hpp"
#include "engine/survey/time_step.hpp"
#include "engine/survey/volume_survey.hpp"
#include "engine/survey/whole_cycles.hpp"

namespace lyapunov {
namespace {

/// A pixel is wrong if it is off by this share of the view's scale.
constexpr double wrongShareOfScale = 0.05;
/// Three ordered pixels in a hundred may be wrong. A probe is a sample, and its longer run is not exact
/// either, so it must show fewer. A bright view at the least count gets the benefit of the doubt.
constexpr double mostWrongShare = 0.02;
constexpr double mostWrongBrightShare = 0.03;
/// As the share that is wrong at the least count rises to this, a bright view's faint order comes to be
/// exposed.
constexpr double releasingShare = 0.15;
/// With this share wrong, twice the iterations never suffice.
constexpr double hopelessShare = 0.4;
/// With fewer ordered pixels than this, the probe is made twice as fine.
constexpr int leastOrderedPixels = 200;
constexpr int longerFactor = 4;

/// A flow takes tens of steps to a cycle, where a map takes one.
constexpr std::int64_t flowFactor = 8;
/// A cycle's tangent is its velocity, whose size swings by far more than a map's neutral bits where the
/// flow is stiff. So a flow's exponent takes this many times as long to be told from zero.
constexpr double flowBlurring = 4;

/// What must converge.
Show judgedShow(Show show) { return show == Show::Dimension || show == Show::Error ? Show::Exponent : show; }

class Survey {
 public:
  Survey(const Scene& scene, const Crew& processor, const std::stop_token& stop)
      : scene_(scene),
        processor_(processor),
        stop_(stop),
        probes_(scene, judgedShow(scene.show), processor, stop) {
    const Job job = probes_.jobFor(0, 1, fineness_);
    flow_ = job.system && job.definition->syntax.flow;
    anyScale_ = job.system && (flow_ || job.definition->variables() > 1 || scene.show != Show::Exponent);
    least_ = leastAutoIterations * (flow_ ? flowFactor : 1);
    const auto cost = std::bit_ceil(static_cast<std::uint64_t>(stepCost(job) * (job.formula ? 4 : 1)));
    cap_ = std::max<std::int64_t>(16 * least_, mostAutoIterations / static_cast<std::int64_t>(cost));
  }

  Scene run() {
    if (!scene_.survey.iterations && !scene_.survey.range) return stamped(scene_);
    if (flow_ && scene_.survey.iterations) {
      const double cycle = stepsPerCycle(scene_, stop_);
      requireCycles(cycle, cap_);
      while (static_cast<double>(least_) < leastFlowCycles * cycle) least_ = std::min(2 * least_, cap_);
    }
    for (std::int64_t rung = least_;;) {
      Scene trial = scene_;
      if (!trial.survey.iterations) {
        // Only the exposure is wanted: that of the user's counts, or of fewer if the view converges sooner.
        if (longerFactor * rung >= scene_.iterations)
          return exposed(scene_, censusOf(probe(scene_.warmup, scene_.iterations), scene_.iterations));
        trial.survey.warmup = true;
      }
      setAutoIterations(trial, rung);
      const Finding finding = examine(trial);
      if (finding.census.isBlank() && !finding.converged && rung == least_) {
        rung = firstTellingRung();
        if (rung > 0) continue;
        return chosen(trial, finding.census, true);
      }
      // So few ordered pixels can all agree by luck. A flow's cycles are not among them, so it always has
      // few.
      if (finding.converged && rung > least_ && !flow_ && finding.census.ordered < leastOrderedPixels / 2 &&
          trial.iterations < cap_) {
        setAutoIterations(trial, 2 * trial.iterations);
      }
      if (finding.converged || trial.iterations >= cap_)
        return chosen(trial, finding.census, finding.converged);
      rung = std::min(cap_, trial.iterations * (finding.hopeless ? 4 : 2));
    }
  }

  Scene equalised() const {
    Scene scene = scene_;
    measureQuantiles(
        scene.palette,
        Probes(scene, scene.show, processor_, stop_).draw(scene.warmup, scene.iterations, Probes::Fine),
        durationOf(scene.iterations - scene.warmup));
    scene.survey.view = viewStamp(scene);
    return scene;
  }

 private:
  struct Finding {
    Census census;
    bool converged;
    bool hopeless;
  };

  Field probe(std::int64_t warmup, std::int64_t iterations) const {
    return probes_.draw(warmup, iterations, fineness_);
  }

  double durationOf(std::int64_t steps) const {
    return static_cast<double>(steps) * (flow_ ? scene_.timeStep / flowBlurring : 1);
  }
  Census censusOf(const Field& field, std::int64_t steps) const { return {field, durationOf(steps)}; }

  /// Compares the trial's counts with a longer run, of which half is warmup.
  Finding examine(const Scene& trial) {
    const std::int64_t longer = std::min(longerFactor * trial.iterations, maxIterations);
    // The same place in the pattern gives the same roundings, and so the same attractor.
    const auto period = std::ssize(trial.pattern);
    const std::int64_t warmup =
        trial.warmup + std::max<std::int64_t>(0, longer / 2 - trial.warmup) / period * period;
    const Field early = probe(trial.warmup, trial.iterations);
    const Field late = probe(warmup, longer);
    const Census census = censusOf(late, longer - warmup);
    if (census.finite == 0) return {census, true, false};

    if (scene_.show == Show::Period) {
      const auto [periodic, wrong] = disagreementOfPeriods(early, late);
      return {census, wrong <= mostWrongBrightShare * std::max(periodic, leastOrderedPixels), false};
    }

    const bool lenient = census.isBright() && trial.iterations <= leastAutoIterations;
    const double scale = lenient ? census.scale : std::min(census.scale, census.orderScale);
    const auto [ordered, wrong] = disagreementOf(early, late, wrongShareOfScale * scale);
    if (ordered > 0 && ordered < leastOrderedPixels && fineness_ != Probes::Fine && !flow_ &&
        wrong < hopelessShare * ordered) {
      fineness_ = Probes::Fine;
      return examine(trial);
    }
    if (lenient && wrong > 0) {
      released_ = (static_cast<double>(wrong) / ordered - mostWrongBrightShare) /
                  (releasingShare - mostWrongBrightShare);
    }
    const bool steady =
        lenient || ordered >= leastOrderedPixels ||
        std::abs(censusOf(early, longer - warmup).scale - census.scale) <= wrongShareOfScale * census.scale;
    // A flow's probe is never made finer, and its cycles lie on either side of zero by chance, so few of its
    // pixels count as ordered. One long transient among them must not decide.
    const bool sparse = flow_ && ordered < leastOrderedPixels;
    const bool agree = sparse ? wrong <= mostWrongBrightShare * leastOrderedPixels
                              : wrong <= (lenient ? mostWrongBrightShare : mostWrongShare) * ordered;
    return {census, !census.isBlank() && steady && agree,
            ordered >= leastOrderedPixels && wrong > hopelessShare * ordered};
  }

  /// Where to go on from a blank first probe, or 0 if the view stays blank up to the cap.
  std::int64_t firstTellingRung() const {
    const std::int64_t cap = scene_.survey.iterations ? cap_ : std::min(cap_, scene_.iterations);
    for (std::int64_t rung = 8 * least_;; rung = std::min(8 * rung, cap)) {
      if (!censusOf(probes_.draw(rung, 2 * rung, Probes::Coarse), rung).isBlank()) return rung;
      if (rung >= cap) return 0;
    }
  }

  Scene chosen(Scene trial, const Census& census, bool converged) const {
    trial.survey.converged = converged;
    if (scene_.survey.iterations && sumsWholeCycles(trial))
      trial.warmup = warmupForWholeCycles(trial, probes_, stop_);
    return exposed(scene_.survey.iterations ? trial : scene_, census);
  }

  Scene exposed(Scene scene, const Census& census) const {
    if (scene.survey.range && scene.show == Show::Error) {
      const Field errors =
          Probes(scene, scene.show, processor_, stop_)
              .draw(scene.warmup, std::min(scene.iterations, scene.warmup + cap_), Probes::Usual);
      // An error falls only as the root of the steps, so none counts as neutral.
      setExposure(scene, Census(errors, INFINITY).exposureAtAnyScale());
    } else if (scene.survey.range && scene.show == Show::Dimension) {
      setExposure(scene, {1, systemOf(scene).variables() / ownPalette(scene).chaos.range});
    } else if (scene.survey.range) {
      const bool hasScale = scene.show != Show::Period;
      setExposure(scene, !hasScale   ? Exposure{}
                         : anyScale_ ? census.exposureAtAnyScale()
                                     : census.exposure(released_));
    }
    return stamped(scene);
  }

  static Scene stamped(Scene scene) {
    scene.survey.view = viewStamp(scene);
    return scene;
  }

  const Scene& scene_;
  const Crew& processor_;
  const std::stop_token& stop_;
  Probes probes_;
  bool flow_;
  bool anyScale_;  ///< Palettes were not made for what is shown.
  std::int64_t least_;
  std::int64_t cap_;
  Probes::Fineness fineness_ = Probes::Usual;
  double released_ = 0;
};

Scene refinedForPeriods(const Scene& scene, const Crew& processor, const std::stop_token& stop) {
  Scene finer = withStepForPeriods(scene, processor, stop);
  if (finer.timeStep == scene.timeStep || finer.survey.converged || !finer.survey.iterations) return finer;
  // It may have been the step that kept the periods from settling.
  Scene again = Survey(finer, processor, stop).run();
  return again.survey.converged ? again : finer;
}

Scene withNumbersChosen(Scene scene, const Crew& processor, const std::stop_token& stop) {
  if (!isFlow(scene) || (scene.timeStep != 0 && !scene.survey.timeStep))
    return Survey(scene, processor, stop).run();

  // An instability can set in late, so the step is checked again over the iterations that were chosen.
  scene.survey.timeStep = true;
  for (double longest = 1;;) {
    scene.timeStep = settledTimeStep(scene, longest, flowFactor * leastAutoIterations / 2, processor, stop);
    Scene chosen = Survey(scene, processor, stop).run();
    Scene checked = chosen;
    checked.iterations = std::min(chosen.iterations, 16 * flowFactor * leastAutoIterations);
    checked.warmup = 0;
    const double safer = stepAgainstFalseEscapes(checked, processor, stop);
    if (safer == scene.timeStep) return refinedForPeriods(chosen, processor, stop);
    longest = 2 * safer;
  }
}

}  // namespace

Scene surveyed(Scene scene, const Crew& processor, const std::stop_token& stop) {
  if (!needsSurvey(scene)) return scene;
  if (isVolume(scene)) return surveyedVolume(scene, processor, stop);
  if (scene.survey.view != viewStamp(scene) || (scene.timeStep == 0 && isFlow(scene)))
    scene = withNumbersChosen(scene, processor, stop);
  return scene.survey.quantiles ? Survey(scene, processor, stop).equalised() : scene;
}

}  // namespace lyapunov
