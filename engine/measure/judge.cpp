#include "engine/measure/judge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/numerics/marching.hpp"
#include "engine/numerics/reference.hpp"

namespace lyapunov {
namespace {

struct Tolerance {
  double nudge;     ///< Relative, of the rates: a few roundings of the fast form's coefficients.
  double settled;   ///< Bits, on a settled pixel. Its runs must agree ten times as closely.
  double outliers;  ///< The share of settled pixels that may miss, as f32 orbits fall into false cycles.
  double bias;      ///< Bits, on the mean of the noisy pixels, beyond sampling noise.
  double scatter;   ///< Of the noisy pixels, against the disturbed runs' own.
};

Tolerance toleranceFor(Precision precision) {
  return precision == Precision::F64 ? Tolerance{1e-14, 1e-5, 0, 0.001, 1.5}
                                     : Tolerance{3e-7, 1e-2, 0.01, 0.01, 3};
}

constexpr int firstNudges = 2;
/// A few runs of a sensitive orbit can agree by chance, so a pixel that misses gets this many before it
/// counts.
constexpr int closerNudges = 48;
/// That chance is small, so a field that misses more pixels than this is not given the benefit of the doubt.
constexpr double mostDoubtfulShare = 0.02;
constexpr int leastSampledPixels = 16;
/// Fewer noisy pixels than this say nothing about a mean.
constexpr std::size_t leastNoisyPixels = 8;
constexpr double standardErrors = 4.5;

/// An orbit that collapses has an exponent of any size, so past this many bits errors are relative to it.
constexpr double largeExponent = 64;

double errorOf(double found, double exact) {
  if (found == exact) return 0;
  return (found - exact) / (std::isfinite(exact) ? std::max(1.0, std::abs(exact) / largeExponent) : 1);
}

double distance(double found, double exact) { return std::abs(errorOf(found, exact)); }

/// A field holds float32, which cannot show an error below its own rounding.
double roundingOf(double exponent) {
  return std::isfinite(exponent) ? std::min(std::abs(exponent), largeExponent) * 0x1p-23 : 0;
}

struct Spread {
  double mean = 0;
  double meanSize = 0;
  double standardError = 0;
};

Spread spreadOf(const std::vector<double>& errors) {
  const auto count = static_cast<double>(errors.size());
  Spread spread;
  double meanSquare = 0;
  for (const double error : errors) {
    spread.mean += error / count;
    spread.meanSize += std::abs(error) / count;
    meanSquare += error * error / count;
  }
  spread.standardError = std::sqrt(std::max(0.0, meanSquare - spread.mean * spread.mean) / count);
  return spread;
}

}  // namespace

Judge::Judge(Job job, int mostPixels, double mostSteps, std::stop_token stop)
    : job_(std::move(job)), stop_(std::move(stop)) {
  const Size size = job_.size();
  const double affordable = std::clamp<double>(mostSteps / job_.iterations, leastSampledPixels,
                                               std::max(mostPixels, leastSampledPixels));
  samples_.resize(std::min(size.pixels(), static_cast<std::int64_t>(affordable)));
  // Steps of about the golden ratio, coprime with the field's size, spread evenly and never repeat.
  auto stride = static_cast<std::int64_t>(static_cast<double>(size.pixels()) * 0.6180339887);
  while (std::gcd(stride, size.pixels()) != 1) ++stride;
  if (job_.volume) {
    std::vector<std::int64_t> pixels(std::min<std::int64_t>(size.pixels(), mostPixels));
    for (std::int64_t index = 0; std::int64_t & pixel : pixels) pixel = ++index * stride % size.pixels();
    rays_.emplace(job_, pixels, mostSteps, stop_);
    return;
  }

  const double nudge = toleranceFor(job_.precision).nudge;
  parallelFor(static_cast<int>(samples_.size()), [&](int index) {
    Sample& sample = samples_[index];
    const std::int64_t pixel = (index + 1) * stride % size.pixels();
    sample.column = static_cast<int>(pixel % size.width);
    sample.row = static_cast<int>(pixel / size.width);
    const Rates point = job_.grid.atPixel(sample.column, sample.row);
    sample.exact = referenceExponent(job_, point, 1, stop_);
    sample.disturbed.push_back(textbookExponent(job_, point, stop_));
    // Downwards only, since a rate just past 4 escapes.
    for (int count = 1; count <= firstNudges; ++count) {
      sample.disturbed.push_back(referenceExponent(job_, point, 1 - count * nudge, stop_));
    }
  });
}

Job Judge::judged(Job job) {
  job.readout = surfaceReadout;
  return job;
}

bool Judge::isSettled(const Sample& sample) const {
  const double within = toleranceFor(job_.precision).settled / 10;
  return std::ranges::all_of(sample.disturbed,
                             [&](double run) { return distance(run, sample.exact) <= within; });
}

std::vector<double> Judge::closerRuns(const Sample& sample, double spacing) const {
  const Rates point = job_.grid.atPixel(sample.column, sample.row);
  std::vector<double> runs(closerNudges);
  parallelFor(closerNudges, [&](int index) {
    runs[index] = referenceExponent(job_, point, 1 - (index + 1) * spacing, stop_);
  });
  return runs;
}

bool Judge::staysSettled(const Sample& sample) const {
  const Rates point = job_.grid.atPixel(sample.column, sample.row);
  const double nudge = toleranceFor(job_.precision).nudge;
  // An orbit that is chaotic in its warmup only usually settles before the sum begins.
  Job warmup = job_;
  warmup.iterations = job_.warmup;
  warmup.warmup = 1;
  if (warmup.iterations > 1 &&
      !isSettled({.exact = referenceExponent(warmup, point, 1, stop_),
                  .disturbed = {referenceExponent(warmup, point, 1 - nudge, stop_)}})) {
    return false;
  }
  return isSettled({.exact = sample.exact, .disturbed = closerRuns(sample, nudge / 16)});
}

bool Judge::mayBeSuperstable(const Sample& sample) const {
  const Rates point = job_.grid.atPixel(sample.column, sample.row);
  return leastSummedSlope(job_, point, stop_) < toleranceFor(job_.precision).nudge;
}

bool Judge::mayEscape(const Sample& sample) const {
  // A large term rounds by far more than a rate does, and a small nudge of the rate is lost beside it.
  const double widest = job_.precision == Precision::F64 ? 1e-10 : 3e-6;
  return std::ranges::count(closerRuns(sample, widest / closerNudges), HUGE_VAL) > 0;
}

std::string Judge::judgeNoisy(const std::vector<const Sample*>& noisy, const Field& field) const {
  std::vector<double> errors;
  std::vector<std::vector<double>> ownErrors(firstNudges + 1);
  for (const Sample* sample : noisy) {
    if (!std::isfinite(std::accumulate(sample->disturbed.begin(), sample->disturbed.end(), sample->exact)))
      continue;
    const double found = field.at(sample->column, sample->row);
    if (std::isinf(found) && found < 0 && mayBeSuperstable(*sample)) continue;
    if (std::isinf(found) && found > 0 && mayEscape(*sample)) continue;
    if (!std::isfinite(found))
      return fmt::format("pixel ({}, {}) is {}, not about {:.3f}", sample->column, sample->row, found,
                         sample->exact);
    errors.push_back(errorOf(found, sample->exact));
    for (std::size_t run = 0; run < ownErrors.size(); ++run)
      ownErrors[run].push_back(errorOf(sample->disturbed[run], sample->exact));
  }
  if (errors.size() < leastNoisyPixels) return {};

  const Tolerance tolerance = toleranceFor(job_.precision);
  const Spread found = spreadOf(errors);
  double ownSize = 0;
  for (const auto& run : ownErrors) ownSize = std::max(ownSize, spreadOf(run).meanSize);
  std::vector<double> sizes(errors.size());
  std::ranges::transform(errors, sizes.begin(), [](double error) { return std::abs(error); });
  const double allowedSize = tolerance.scatter * ownSize + standardErrors * spreadOf(sizes).standardError;
  if (found.meanSize > allowedSize) {
    return fmt::format("noisy pixels stray by {:.2g} bit, where rounding explains {:.2g}", found.meanSize,
                       ownSize);
  }
  const double allowedBias =
      tolerance.bias + std::abs(spreadOf(ownErrors[0]).mean) + standardErrors * found.standardError;
  if (std::abs(found.mean) > allowedBias) {
    return fmt::format("noisy pixels are biased by {:.2g} bit, past {:.2g}", found.mean, allowedBias);
  }
  return {};
}

Verdict Judge::judge(const Field& field) const {
  if (field.size != job_.size()) return {.fault = "the field has the wrong size"};
  if (rays_) return {.noisyPixels = rays_->rays(), .fault = rays_->fault(field)};
  if (std::ranges::any_of(field.exponents,
                          [](float value) { return std::isnan(value) || value == REFUSED_EXPONENT; })) {
    return {.fault = "the field holds a value that is no exponent"};
  }
  const Tolerance tolerance = toleranceFor(job_.precision);
  Verdict verdict;
  std::vector<const Sample*> noisy;
  double doubts = 1 + mostDoubtfulShare * static_cast<double>(samples_.size());
  int missed = 0;
  int finite = 0;
  for (const Sample& sample : samples_) {
    const double error = distance(field.at(sample.column, sample.row), sample.exact);
    const bool misses = error > tolerance.settled + roundingOf(sample.exact);
    if (!isSettled(sample) || (misses && --doubts >= 0 && !staysSettled(sample))) {
      noisy.push_back(&sample);
      continue;
    }
    ++verdict.settledPixels;
    missed += misses ? 1 : 0;
    if (!std::isfinite(error) || !std::isfinite(sample.exact)) continue;
    ++finite;
    verdict.largestError = std::max(verdict.largestError, error);
    verdict.meanError += error;
  }
  verdict.noisyPixels = static_cast<int>(noisy.size());
  verdict.meanError /= std::max(1, finite);
  verdict.fault = missed > tolerance.outliers * verdict.settledPixels
                      ? fmt::format("{} of {} settled pixels are off by more than {} bit", missed,
                                    verdict.settledPixels, tolerance.settled)
                      : judgeNoisy(noisy, field);
  return verdict;
}

}  // namespace lyapunov
