#include "engine/scores/suite.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/printable.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/measure/busy_share.hpp"
#include "engine/render/device.hpp"
#include "engine/render/picture.hpp"

namespace lyapunov {
namespace {

/// Each has about twice the pixels of the last.
constexpr std::array partSides{16,  24,  32,  48,   64,   96,   128,  192,      256,
                               384, 512, 768, 1024, 1536, 2048, 3072, suiteSide};
/// A part is the largest that takes less than this. That is several slices, and short enough that some runs
/// fall between other programs' bursts.
constexpr double longestPartSeconds = 0.06;
/// A part that leaves the device waiting on a few long orbits grows on, unless it takes this long.
constexpr double longestUnfilledSeconds = 0.25;
constexpr double suiteFloorSeconds = 0.012;
/// For one device in one precision.
constexpr double roundsSeconds = 2.5;
constexpr int leastRounds = 5;
constexpr int suiteJudgedPixels = 200;
constexpr double suiteJudgedSteps = 4e5;

/// Noise only slows a run, and the very best may owe something to a clock that was briefly boosted.
Measured fasterRuns(const std::vector<double>& speeds) {
  return {upperQuartile(speeds), summarise(speeds).spread};
}

/// One workload on one device.
class SuiteTrial {
 public:
  SuiteTrial(const Workload& workload, Crew crew, Precision precision, const RenderOptions& options)
      : workload_(workload),
        crew_(std::move(crew)),
        options_{.stop = options.stop, .building = options.building},
        scene_(sceneFromToml(fmt::format("version = 1\n{}", workload.settings), workload.name)) {
    scene_.precision = precision;
    const DeviceInfo& info = crew_.devices.front()->info();
    static_cast<SpeedRow&>(row_) = {info.id(),
                                    info.backend,
                                    printable(info.name),
                                    printable(info.driver),
                                    std::string(nameOf(precision)),
                                    crew_.threads,
                                    std::string(workload.name)};
    row_.iterations = static_cast<int>(scene_.iterations);
  }

  /// Chooses the part, and judges it.
  void prepare() {
    attempt([&] {
      partSide([&](int side) {
        scene_.size = {side, side};
        // The first run of all builds the kernel, and a run that was held up must not end the search.
        return std::min(costOfRun(), costOfRun());
      });
      row_.size = sizeText(scene_.size);
      row_.part = static_cast<double>(scene_.size.pixels()) / suiteSide / suiteSide;
      if (const std::string fault = faultOfPart(); !fault.empty()) throw failure("{}", fault);
    });
  }

  /// Side by side, the floor and the work meet the same noise.
  void time(std::optional<FloorGauge>& gauge) {
    attempt([&] {
      if (!gauge) gauge.emplace(crew_.devices.front(), scene_.precision, crew_.threads, suiteFloorSeconds);
      row_.floorRuns.push_back(gauge->floorMis(job()));
      row_.seconds.push_back(secondsOfRun());
    });
  }

  SuiteRow result(double busy) {
    if (row_.failed) return row_;
    std::vector<double> speeds(row_.seconds.size());
    std::ranges::transform(row_.seconds, speeds.begin(),
                           [&](double seconds) { return mis(row_.orbits, scene_.iterations, seconds); });
    row_.mis = fasterRuns(speeds);
    row_.floorMis = fasterRuns(row_.floorRuns);
    row_.busy = busy;
    return row_;
  }

 private:
  Job job() const { return makeJob(scene_, false); }

  void attempt(const std::function<void()>& step) {
    try {
      if (!row_.failed) step();
    } catch (const std::exception& problem) {
      if (options_.stop.stop_requested()) throw interruption();
      row_.failed = true;
      row_.fault = messageOf(problem);
    }
  }

  Image picture(const Job& work) const {
    ImageSink sink(scene_);
    renderPicture(scene_, work, crew_, std::array<Sink*, 1>{&sink}, options_);
    return sink.takeImage();
  }

  double secondsOfRun() const {
    const Job work = job();
    if (!workload_.makesPng) return render(work, crew_, {}, options_).seconds.compute;
    const Stopwatch watch;
    const Image image = picture(work);
    withThreads(crew_.threads, [&] { encodePng(image); });
    return watch.seconds();
  }

  /// In seconds. What is not timed, such as tables and copying, takes the user's time too.
  double costOfRun() const {
    const Stopwatch watch;
    const double timed = secondsOfRun();
    return std::max(timed, watch.seconds() / 2);
  }

  /// It counts the orbits too.
  std::string faultOfPart() {
    const Job work = job();
    const auto [field, report] = renderField(Judge::judged(work), crew_, options_);
    row_.orbits = report.orbits();
    const Verdict verdict = Judge(work, suiteJudgedPixels, suiteJudgedSteps, options_.stop).judge(field);
    if (verdict.passed() && workload_.makesPng && picture(work) != Colourer(scene_.palette).colour(field))
      return "the picture is not that of its field";
    return verdict.fault;
  }

  Workload workload_;
  Crew crew_;
  RenderOptions options_;
  Scene scene_;
  SuiteRow row_;
};

}  // namespace

int partSide(const std::function<double(int side)>& secondsAt) {
  double lastSecondsPerSide = HUGE_VAL;
  for (const int* side = partSides.begin();;) {
    const double seconds = secondsAt(*side);
    const int* next = side;
    // A small part says little about a far larger one.
    while (*next < suiteSide && next < side + 4 &&
           seconds * next[1] * next[1] / *side / *side < longestPartSeconds)
      ++next;
    // On a device that is full, the time grows as the square of the side.
    const bool unfilled = seconds / *side < std::exchange(lastSecondsPerSide, seconds / *side);
    if (next == side && *side < suiteSide && unfilled && seconds < longestUnfilledSeconds) ++next;
    if (next == side) return *side;
    side = next;
  }
}

std::span<const Workload> suiteWorkloads() {
  // No orbit of these escapes, which would end it early.
  static constexpr std::array workloads{
      Workload{"short",
               "pattern = 'AB'\n a = [2, 4]\n b = [2, 4]\n x0 = 0.5\n iterations = 10000\n warmup = 1000"},
      Workload{
          "long",
          "pattern = 'A33B31'\n a = [2.5, 4]\n b = [2.5, 4]\n x0 = 0.5\n iterations = 10000\n warmup = 1000"},
      Workload{"formula",
               "formula = 'k*sin(x+r)^2'\n param = {k = 2.5}\n pattern = 'AB'\n a = [0, 10]\n b = [0, 10]\n"
               "x0 = 0.25\n iterations = 1000\n warmup = 100"},
      Workload{"map",
               "formula = 'x -> 1 - a*x^2 + y; y -> b*x'\n param = {a = [1, 1.4], b = [0.05, 0.3]}\n"
               "start = {x = 0, y = 0}\n iterations = 2000\n warmup = 200"},
      Workload{"volume",
               "pattern = 'ABC'\n a = [2, 4]\n b = [2, 4]\n c = [2, 4]\n x0 = 0.5\n iterations = 400\n "
               "warmup = 100\n"
               "samples = 1\n look = 'glass'\n level = -0.4\n density = 30\n steps = 600\n eye = [5.4, 5.9, "
               "7.4]\n fov = 30"},
      Workload{"png",
               "pattern = 'AB'\n a = [2, 4]\n b = [2, 4]\n x0 = 0.5\n iterations = 2000\n warmup = 200\n"
               "palette = 'classic'",
               true}};
  return workloads;
}

std::vector<SuiteRow> runSuite(const SuiteEntrant& entrant, std::optional<int> rounds,
                               const RenderOptions& options) {
  const auto& [device, precision, threads] = entrant;
  const auto progress = [&](double done) {
    if (options.progress) options.progress(done);
  };
  std::vector<SuiteTrial> trials;
  for (const Workload& workload : suiteWorkloads()) {
    trials.emplace_back(workload, Crew{{device}, usableThreads(threads)}, precision, options).prepare();
    progress(0.5 * static_cast<double>(trials.size()) / static_cast<double>(suiteWorkloads().size()));
  }
  // Each round has every workload, so that a bad second spoils a few runs of each and not all of one.
  std::optional<FloorGauge> gauge;
  std::vector<double> busy;
  const Stopwatch watch;
  for (double done = 0; done < 1;) {
    busy.push_back(busyShare(device->info(), threads));
    for (SuiteTrial& trial : trials) trial.time(gauge);
    done = static_cast<double>(busy.size()) / rounds.value_or(leastRounds);
    done = std::min({1.0, done, rounds ? 1 : watch.seconds() / roundsSeconds});
    progress(0.5 + 0.5 * done);
  }
  std::vector<SuiteRow> rows(trials.size());
  std::ranges::transform(trials, rows.begin(),
                         [&](SuiteTrial& trial) { return trial.result(upperQuartile(busy)); });
  return rows;
}

}  // namespace lyapunov
