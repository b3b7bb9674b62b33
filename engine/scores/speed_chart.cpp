#include "engine/scores/speed_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/maths.hpp"
#include "engine/scores/standings.hpp"

namespace lyapunov {
namespace {

/// The slowest bar on a linear axis is at least this share of it.
constexpr double leastLinearShare = 0.04;
constexpr int mostSpeedTicks = 6;

/// As in 500, 20k and 1M.
std::string briefSpeed(double mis) {
  if (mis >= 1e6) return fmt::format("{:g}M", mis / 1e6);
  return mis >= 1e3 ? fmt::format("{:g}k", mis / 1e3) : fmt::format("{:g}", mis);
}

class SpeedAxis {
 public:
  explicit SpeedAxis(const std::vector<Standing>& standings) {
    double slowest = HUGE_VAL;
    for (const Standing& standing : standings) {
      slowest = std::min(slowest, standing.score.value_or(HUGE_VAL));
      end_ = std::max({end_, standing.score.value_or(0), standing.floor.value_or(0)});
    }
    if (end_ == 0) end_ = 1;
    // Half of the slowest leaves it a bar that can be seen.
    if (slowest < leastLinearShare * end_) start_ = maths::pow(10.0, std::floor(maths::log10(slowest / 2)));
  }

  bool isLogarithmic() const { return start_ > 0; }

  double placeOf(double mis) const {
    return std::clamp(isLogarithmic() ? maths::log(mis / start_) / maths::log(end_ / start_) : mis / end_,
                      0.0, 1.0);
  }

  std::vector<Tick> ticks() const {
    std::vector<Tick> ticks;
    if (isLogarithmic()) {
      const double decades = maths::log10(end_ / start_);
      const int stride = 1 + static_cast<int>(decades) / mostSpeedTicks;
      for (int decade = 0; decade <= decades; decade += stride)
        ticks.push_back({start_ * maths::pow(10.0, decade)});
    } else {
      ticks = roundTicks(0, end_, mostSpeedTicks);
    }
    for (Tick& tick : ticks) tick = {placeOf(tick.value), briefSpeed(tick.value)};
    return ticks;
  }

 private:
  double start_ = 0;
  double end_ = 0;
};

/// The file's stem, or where another has the same, its path from the folder at which the two part.
std::string runLabel(const std::string& name, std::span<const BenchRun> runs) {
  if (name.empty()) return "this machine";
  const std::filesystem::path stem = std::filesystem::path(name).stem();
  auto parting = name.end();
  for (const BenchRun& other : runs) {
    if (std::filesystem::path(other.name).stem() == stem)
      parting = std::min(parting, std::ranges::mismatch(name, other.name).in1);
  }
  const std::size_t start = std::string(name.begin(), parting).find_last_of("/\\") + 1;
  return std::filesystem::path(name.substr(start)).replace_extension().string();
}

SpeedChart::Bar barOf(const Standing& standing, std::span<const BenchRun> runs, const SpeedAxis& axis) {
  const SpeedRow& row = standing.first();
  const BenchRun& run = runs[standing.run];
  SpeedChart::Bar bar{.device = row.device, .detail = row.id, .score = "failed"};
  if (row.backend == "cpu")
    bar.detail += fmt::format(", {} thread{}", row.threads, row.threads == 1 ? "" : "s");
  if (run.suite == 0) bar.detail += ", " + row.size;
  if (std::ranges::count(runs, run.name, &BenchRun::name) < std::ssize(runs))
    bar.detail += ", " + runLabel(run.name, runs);
  bar.marked = run.name == runs.front().name;
  if (!standing.score) return bar;
  bar.score = speedText(*standing.score);
  bar.length = axis.placeOf(*standing.score);
  if (standing.floor) {
    bar.floor = axis.placeOf(*standing.floor);
    bar.note = fmt::format("{:.0f}% of floor", 100 * *standing.score / *standing.floor);
  }
  if (standing.isNoisy()) bar.note += bar.note.empty() ? "noisy" : ", noisy";
  return bar;
}

}  // namespace

SpeedChart speedChart(std::span<const BenchRun> runs) {
  const std::vector<Standing> standings = standingsOf(runs);
  const SpeedAxis axis(standings);
  const int suite = runs.empty() ? 0 : runs.front().suite;
  SpeedChart chart{.title = suite > 0 ? fmt::format("Lyapunov suite {}", suite) : "Lyapunov bench",
                   .caption = fmt::format(
                       "{}{}. The mark is the floor: what the device's fma rate allows.",
                       suite > 0 ? "Geometric mean of mega-iterations a second" : "Mega-iterations a second",
                       axis.isLogarithmic() ? ", on a logarithmic scale" : ""),
                   .ticks = axis.ticks()};
  for (const Standing& standing : standings) {
    if (chart.groups.empty() || chart.groups.back().title != standing.contest)
      chart.groups.push_back({standing.contest});
    chart.groups.back().bars.push_back(barOf(standing, runs, axis));
  }
  return chart;
}

}  // namespace lyapunov
