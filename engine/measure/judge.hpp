#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/measure/ray_judge.hpp"
#include "engine/numerics/job.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

struct Verdict {
  int settledPixels = 0;
  int noisyPixels = 0;
  /// In bits, over the settled pixels that are finite in both the field and the reference.
  double largestError = 0;
  double meanError = 0;
  std::string fault;  ///< Empty if the field passes.

  bool passed() const { return fault.empty(); }
};

/// Judges fields against the long-double reference, on a fixed sample of their pixels.
///
/// Chaos amplifies rounding, so each pixel is also computed with its rates nudged by a few roundings, and by
/// the textbook loop in the job's precision. Where all of these agree the pixel is *settled*, and a field
/// must match it closely. Over the *noisy* rest, a field may stray no further than they do.
class Judge {
 public:
  /// It samples `mostPixels`, or fewer where those would take more than `mostSteps` iterations a run.
  Judge(Job job, int mostPixels, double mostSteps, std::stop_token stop = {});

  /// The job whose fields it judges. A volume's then holds what a RayJudge reads, and not colours.
  static Job judged(Job job);

  Verdict judge(const Field& field) const;

 private:
  struct Sample {
    int column = 0;
    int row = 0;
    double exact = 0;
    std::vector<double> disturbed;
  };

  bool isSettled(const Sample& sample) const;
  bool staysSettled(const Sample& sample) const;
  /// Whether a slope is so near zero that rounding can make it zero, and the exponent -inf.
  bool mayBeSuperstable(const Sample& sample) const;
  /// Whether rounding alone can make the orbit escape, as where chaos passes beside a way out.
  bool mayEscape(const Sample& sample) const;
  /// The reference's exponents at many rates just below the pixel's, this share of them apart.
  std::vector<double> closerRuns(const Sample& sample, double spacing) const;
  std::string judgeNoisy(const std::vector<const Sample*>& noisy, const Field& field) const;

  Job job_;
  std::stop_token stop_;
  std::vector<Sample> samples_;
  std::optional<RayJudge> rays_;
};

}  // namespace lyapunov
