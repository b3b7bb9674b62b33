#include "engine/survey/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/numerics/launch.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/warp.hpp"
#include "engine/survey/census.hpp"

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

/// Probes have 16 x 9 pixels, times one of these along each side.
enum Fineness { Coarse = 1, Usual = 3, Fine = 6 };

class Survey {
 public:
  Survey(const Scene& scene, const Crew& processor, const std::stop_token& stop)
      : scene_(scene), job_(makeJob(scene)), processor_(processor), stop_(stop) {
    job_.precision = Precision::F64;
    job_.samples = 1;
    job_.rimmed = false;
    const auto cost = std::bit_ceil(static_cast<std::uint64_t>(stepCost(job_) * (job_.formula ? 4 : 1)));
    cap_ =
        std::max<std::int64_t>(8 * leastAutoIterations, mostAutoIterations / static_cast<std::int64_t>(cost));
  }

  Scene run() {
    for (std::int64_t rung = leastAutoIterations;;) {
      Scene trial = scene_;
      if (!trial.survey.iterations) {
        // Only the exposure is wanted: that of the user's counts, or of fewer if the view converges sooner.
        if (longerFactor * rung >= scene_.iterations)
          return exposed(scene_, Census(probe(scene_.warmup, scene_.iterations), scene_.iterations));
        trial.survey.warmup = true;
      }
      setAutoIterations(trial, rung);
      const Finding finding = examine(trial);
      if (finding.census.isBlank() && rung == leastAutoIterations) {
        rung = firstTellingRung();
        if (rung > 0) continue;
        return chosen(trial, finding.census, true);
      }
      // So few ordered pixels can all agree by luck.
      if (finding.converged && rung > leastAutoIterations &&
          finding.census.ordered < leastOrderedPixels / 2 && trial.iterations < cap_) {
        setAutoIterations(trial, 2 * trial.iterations);
      }
      if (finding.converged || trial.iterations >= cap_)
        return chosen(trial, finding.census, finding.converged);
      rung = std::min(cap_, trial.iterations * (finding.hopeless ? 4 : 2));
    }
  }

  Scene equalised() const {
    Scene scene = scene_;
    measureQuantiles(scene.palette, probe(scene.warmup, scene.iterations, Fine),
                     scene.iterations - scene.warmup);
    scene.survey.view = viewStamp(scene);
    return scene;
  }

 private:
  struct Finding {
    Census census;
    bool converged;
    bool hopeless;
  };

  /// A turn or a lean is rigid on the screen, so what it shows depends on the picture's proportions.
  Grid probeGrid(Fineness fineness) const {
    const Size usual{16 * fineness, 9 * fineness};
    if (scene_.view.rotation == 0 && scene_.view.skew == 0) return job_.grid.withSize(usual);
    const auto pixels = static_cast<double>(usual.pixels());
    const double aspect = static_cast<double>(scene_.size.width) / scene_.size.height;
    const auto height = static_cast<int>(std::clamp(std::round(std::sqrt(pixels / aspect)), 1.0, pixels));
    const auto width = static_cast<int>(std::clamp(std::round(height * aspect), 1.0, pixels));
    // A steep skew would magnify the rounding of the width into another view.
    return {extended(scene_.view, width / (height * aspect), 1), {width, height}};
  }

  Field probe(std::int64_t warmup, std::int64_t iterations, Fineness fineness) const {
    Job job = job_;
    job.grid = probeGrid(fineness);
    job.warmup = static_cast<int>(warmup);
    job.iterations = static_cast<int>(iterations);
    return renderField(job, processor_, {.stop = stop_}).field;
  }
  Field probe(std::int64_t warmup, std::int64_t iterations) const {
    return probe(warmup, iterations, fineness_);
  }

  /// Compares the trial's counts with a longer run, of which half is warmup.
  Finding examine(const Scene& trial) {
    const std::int64_t longer = std::min(longerFactor * trial.iterations, maxIterations);
    // The same place in the pattern gives the same roundings, and so the same attractor.
    const auto period = std::ssize(trial.pattern);
    const std::int64_t warmup =
        trial.warmup + std::max<std::int64_t>(0, longer / 2 - trial.warmup) / period * period;
    const Field early = probe(trial.warmup, trial.iterations);
    const Field late = probe(warmup, longer);
    const Census census(late, longer - warmup);
    if (census.finite == 0) return {census, true, false};

    const bool lenient = census.isBright() && trial.iterations <= leastAutoIterations;
    const double scale = lenient ? census.scale : std::min(census.scale, census.orderScale);
    const auto [ordered, wrong] = disagreementOf(early, late, wrongShareOfScale * scale);
    if (ordered > 0 && ordered < leastOrderedPixels && fineness_ != Fine && wrong < hopelessShare * ordered) {
      fineness_ = Fine;
      return examine(trial);
    }
    if (lenient && wrong > 0) {
      released_ = (static_cast<double>(wrong) / ordered - mostWrongBrightShare) /
                  (releasingShare - mostWrongBrightShare);
    }
    const bool steady =
        lenient || ordered >= leastOrderedPixels ||
        std::abs(Census(early, longer - warmup).scale - census.scale) <= wrongShareOfScale * census.scale;
    const bool agree = wrong <= (lenient ? mostWrongBrightShare : mostWrongShare) * ordered;
    return {census, !census.isBlank() && steady && agree,
            ordered >= leastOrderedPixels && wrong > hopelessShare * ordered};
  }

  /// Where to go on from a blank first probe, or 0 if the view stays blank up to the cap.
  std::int64_t firstTellingRung() const {
    const std::int64_t cap = scene_.survey.iterations ? cap_ : std::min(cap_, scene_.iterations);
    for (std::int64_t rung = 8 * leastAutoIterations;; rung = std::min(8 * rung, cap)) {
      if (!Census(probe(rung, 2 * rung, Coarse), rung).isBlank()) return rung;
      if (rung >= cap) return 0;
    }
  }

  Scene chosen(Scene trial, const Census& census, bool converged) const {
    trial.survey.converged = converged;
    return exposed(scene_.survey.iterations ? trial : scene_, census);
  }

  Scene exposed(Scene scene, const Census& census) const {
    if (scene.survey.range) setExposure(scene, census.exposure(released_));
    scene.survey.view = viewStamp(scene);
    return scene;
  }

  const Scene& scene_;
  Job job_;
  const Crew& processor_;
  const std::stop_token& stop_;
  std::int64_t cap_;
  Fineness fineness_ = Usual;
  double released_ = 0;
};

}  // namespace

Scene surveyed(Scene scene, const Crew& processor, const std::stop_token& stop) {
  if (!needsSurvey(scene)) return scene;
  if ((scene.survey.iterations || scene.survey.range) && scene.survey.view != viewStamp(scene))
    scene = Survey(scene, processor, stop).run();
  return scene.survey.quantiles ? Survey(scene, processor, stop).equalised() : scene;
}

}  // namespace lyapunov
