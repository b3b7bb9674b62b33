#include "engine/measure/ray_judge.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/numerics/marching.hpp"
#include "engine/numerics/reference.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t leastJudgedRays = 16;
/// A field's errors may be this many times the disturbed rays' own.
constexpr double rayScatter = 3;

double errorAtShare(std::vector<double> errors, double share) {
  std::ranges::sort(errors);
  return errors[static_cast<std::size_t>(share * static_cast<double>(errors.size()))];
}

}  // namespace

RayJudge::RayJudge(const Job& job, std::span<const std::int64_t> pixels, double mostSteps,
                   const std::stop_token& stop)
    : solid_(job.volume->look == Look::Solid), tolerance_(job.precision == Precision::F64 ? 1e-5 : 1e-3) {
  const int width = job.size().width;
  const auto trace = [&](std::int64_t pixel, const ExponentOf& exponentOf) {
    return textbookRay(job, static_cast<int>(pixel % width), static_cast<int>(pixel / width), exponentOf);
  };
  const double raySteps = job.volume->steps / 4.0 * job.iterations;
  const auto wanted = std::max(leastJudgedRays, static_cast<std::size_t>(mostSteps / raySteps));
  for (const std::int64_t pixel : pixels) {
    if (samples_.size() < wanted && trace(pixel, [](const Job&, Rates) { return HUGE_VAL; }).crossesBox)
      samples_.push_back({pixel});
  }
  parallelFor(rays(), [&](int index) {
    Sample& sample = samples_[index];
    sample.exact =
        trace(sample.pixel, [&](const Job& flat, Rates at) { return referenceExponent(flat, at, 1, stop); });
    sample.disturbed =
        trace(sample.pixel, [&](const Job& flat, Rates at) { return textbookExponent(flat, at, stop); });
  });
}

double RayJudge::distance(const RayOutcome& found, const RayOutcome& exact) const {
  return solid_ ? std::abs(found.surface - exact.surface) : std::abs(found.clear - exact.clear);
}

std::string RayJudge::fault(const Field& field) const {
  if (!std::ranges::all_of(field.light, [](float value) { return std::abs(value) < 1e9F; }))
    return "a ray holds a value that is neither a distance nor a light";
  if (samples_.empty()) return {};
  std::vector<double> errors;
  std::vector<double> ownErrors;
  for (const auto& [pixel, exact, disturbed] : samples_) {
    errors.push_back(distance({true, field.light[4 * pixel], field.light[4 * pixel + 1]}, exact));
    ownErrors.push_back(distance(disturbed, exact));
  }
  // Each share of the field's errors is held to a larger one of the disturbed rays', since they are a sample.
  for (const auto& [share, ownShare] : {std::pair(0.25, 0.5), std::pair(0.5, 0.75), std::pair(0.8, 0.95)}) {
    const double error = errorAtShare(errors, share);
    const double own = errorAtShare(ownErrors, ownShare);
    if (error <= rayScatter * own + tolerance_) continue;
    return fmt::format("{:.0f}% of the rays are off by {:.2g} or more in {}, where rounding explains {:.2g}",
                       100 * (1 - share), error, solid_ ? "depth" : "opacity", own);
  }
  return {};
}

}  // namespace lyapunov
