#include "engine/numerics/ray_reference.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/maths.hpp"
#include "engine/numerics/marching.hpp"

namespace lyapunov {
namespace {

Job flatJobAt(Job job, double depth) {
  job.volume = nullptr;
  for (Blend& rate : job.letters) rate.constant += rate.depth * depth;
  if (!job.definition) return job;
  auto system = std::make_shared<formula::System>(*job.definition);
  for (formula::Source& source : system->sources) source.constant += source.depth * depth;
  job.definition = std::move(system);
  return job;
}

class TextbookRay {
 public:
  TextbookRay(const Job& job, int column, int row, const ExponentOf& exponentOf)
      : job_(job),
        volume_(*job.volume),
        exponentOf_(exponentOf),
        heading_(volume_.camera.rayThrough(column + 0.5, row + 0.5, job.size())),
        step_(volume_.stepLength()),
        jitter_(jitterAt(column, row)) {
    const Vector3 high{0.5, 0.5, volume_.front.value_or(0.5)};
    for (const auto axis : {&Vector3::x, &Vector3::y, &Vector3::z}) {
      const double eye = volume_.camera.eye.*axis;
      const auto [near, far] =
          std::minmax({(-0.5 - eye) / heading_.*axis, (high.*axis - eye) / heading_.*axis});
      entry_ = std::max(entry_, near);
      exit_ = std::min(exit_, far);
    }
  }

  RayOutcome run() const {
    if (!(entry_ < exit_)) return {};
    const double face = volume_.front ? (*volume_.front - volume_.camera.eye.z) / heading_.z : -1;
    if (face == entry_) return {true, face, 1};
    RayOutcome outcome = volume_.look == Look::Glass ? throughGlass() : toSolid();
    if (face == exit_ && outcome.surface < 0) outcome.surface = face;
    return outcome;
  }

 private:
  /// How far the exponent is below the level, at a distance from the eye.
  double matterAt(double distance) const {
    constexpr double most = 0.5 - 1.0 / (1 << INSET_BITS);
    const Vector3 free = volume_.camera.eye + heading_ * distance;
    const Vector3 place{std::clamp(free.x, -most, most), std::clamp(free.y, -most, most),
                        std::min(std::clamp(free.z, -most, most), volume_.front.value_or(most))};
    return volume_.level -
           exponentOf_(flatJobAt(job_, volume_.box.pointAt(place).depth), volume_.box.ratesAt(place));
  }

  RayOutcome throughGlass() const {
    RayOutcome outcome{true};
    for (double at = entry_ + jitter_ * step_; at <= exit_ && outcome.clear > 0; at += step_) {
      outcome.clear *=
          maths::exp(-volume_.density / volume_.steps * std::clamp<double>(matterAt(at), 0, DENSEST_BITS));
      if (outcome.clear < 0.5 && outcome.surface < 0) outcome.surface = at;
      if (outcome.clear < 1.0 / (1 << OPAQUE_BITS)) outcome.clear = 0;
    }
    return outcome;
  }

  RayOutcome toSolid() const {
    bool emerged = entry_ > 0;
    int run = 0;
    for (double at = entry_ + jitter_ * step_; at <= exit_ || run > 0; at += step_) {
      const bool inside = matterAt(at) > 0;
      emerged = emerged || !inside;
      run = inside && emerged ? run + 1 : 0;
      if (run < SOLID_STEPS) continue;
      double surface = at - (SOLID_STEPS - 1) * step_;
      for (int halving = 1; halving <= BISECTIONS; ++halving) {
        const double nearer = std::max(entry_, surface - std::ldexp(step_, -halving));
        if (matterAt(nearer) > 0) surface = nearer;
      }
      at = surface + SOLID_STEPS * step_;
      if (matterAt(at) > 0) return {true, surface, 0};
      run = 0;
    }
    return {true};
  }

  const Job& job_;
  const Marching& volume_;
  const ExponentOf& exponentOf_;
  Vector3 heading_;
  double step_;
  double jitter_;
  double entry_ = 0;
  double exit_ = HUGE_VAL;
};

}  // namespace

RayOutcome textbookRay(const Job& job, int column, int row, const ExponentOf& exponentOf) {
  return TextbookRay(job, column, row, exponentOf).run();
}

}  // namespace lyapunov
