#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <tuple>

#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

struct BenchmarkCase {
  std::shared_ptr<Device> device;
  Scene scene;
  int threads = 0;
  bool extended = false;  ///< Also time the textbook kernel and new formulas.
};

/// Of repeated runs.
struct Measured {
  double median = 0;
  double spread = 0;  ///< Half the range of the middle runs, as a share of the median.
};

struct BenchmarkResult {
  std::string fault;  ///< If not empty, the field was wrong or the device failed, and nothing was timed.
  Measured mis;       ///< With no work skipped.
  Measured effectiveMis;
  /// The best of its runs, since noise only lowers it. None if a render that took every step still beat it.
  std::optional<double> floorMis;
  std::optional<double> textbookMis;  ///< On one core, for a map that has a compiled loop.
  std::optional<double> textbookKernelMis;
  std::optional<double> newFormulaSeconds;
  double coldPrepareSeconds = 0;
  PhaseSeconds seconds;  ///< Medians, with no work skipped.
  std::optional<double> kernelSeconds;
  double busy = 0;  ///< As busyShare gives it.
  /// Of each round.
  struct Runs {
    std::vector<double> seconds;
    std::vector<double> effectiveSeconds;
    std::vector<double> floorMis;
  } runs;
};

/// Times cases one after another, sharing among them what does not depend on the device.
class Benchmark {
 public:
  /// `building` is as in RenderOptions.
  Benchmark(int repeats, std::stop_token stop, std::function<void()> building = {})
      : repeats_(repeats), stop_(std::move(stop)), building_(std::move(building)) {}

  BenchmarkResult run(const BenchmarkCase& subject);

 private:
  struct Yardsticks {
    Scene scene;
    Judge judge;
    std::optional<double> textbookMis;
  };

  const Yardsticks& yardsticksFor(const Scene& scene);
  const FloorGauge& gaugeFor(const BenchmarkCase& subject);
  BenchmarkResult measure(const BenchmarkCase& subject);

  int repeats_;
  std::stop_token stop_;
  std::function<void()> building_;
  std::vector<Yardsticks> yardsticks_;
  std::map<std::tuple<const Device*, Precision, int>, FloorGauge> gauges_;
  /// A device meets each formula for the first time only once.
  std::map<std::pair<const Device*, Precision>, double> newFormulaSeconds_;
};

Measured summarise(std::vector<double> values);

}  // namespace lyapunov
