#include "engine/scores/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "engine/base/error.hpp"
#include "engine/base/maths.hpp"
#include "engine/base/text.hpp"
#include "engine/scores/suite.hpp"

namespace lyapunov {
namespace {

constexpr double mostQuietSpread = 0.03;
constexpr double mostQuietBusy = 0.1;

/// The scene's options, less the size, which suits the device, and less the precision.
std::string optionsOf(const SpeedRow& row) {
  std::string options = row.work + " ";
  for (const std::string& words :
       {std::string("lyapunov render "), "--size " + row.size + " ", "--precision " + row.precision + " "}) {
    if (const std::size_t at = options.find(words); at != std::string::npos) options.erase(at, words.size());
  }
  return std::string(trimmed(options));
}

std::vector<std::string> eachOption(std::string_view options) {
  std::vector<std::string> each;
  for (const std::string_view word : split(options, ' ')) {
    if (each.empty() || word.starts_with("--")) each.emplace_back();
    each.back().append(" ").append(word);
  }
  return each;
}

/// By their options, what to call the scenes that have a name: that, and the options in which its scenes
/// differ.
std::map<std::string, std::string> sceneHeadings(std::span<const BenchRun> runs) {
  std::map<std::string, std::string> headings;
  std::map<std::string, std::vector<std::string>> shared;
  for (const BenchRun& run : runs) {
    for (const SpeedRow& row : run.rows) {
      if (row.name.empty() || !headings.try_emplace(optionsOf(row), row.name).second) continue;
      const std::vector<std::string> own = eachOption(optionsOf(row));
      std::erase_if(shared.try_emplace(row.name, own).first->second,
                    [&](const std::string& option) { return std::ranges::count(own, option) == 0; });
    }
  }
  for (auto& [options, heading] : headings) {
    const std::vector<std::string>& common = shared.at(heading);
    for (const std::string& option : eachOption(options)) {
      if (std::ranges::count(common, option) == 0) heading += option;
    }
  }
  return headings;
}

/// Puts the rows in the suite's order.
void requireEachWorkload(Standing& standing, const std::string& name) {
  std::vector<SpeedRow> ordered;
  for (const Workload& workload : suiteWorkloads()) {
    if (std::ranges::count(standing.rows, workload.name, &SpeedRow::work) != 1) {
      throw badInput("{}: {} in {} does not have just one row for the workload {}; run the suite again", name,
                     standing.first().id, standing.first().precision, workload.name);
    }
    ordered.push_back(*std::ranges::find(standing.rows, workload.name, &SpeedRow::work));
  }
  standing.rows = std::move(ordered);
}

void addScore(Standing& standing) {
  if (std::ranges::any_of(standing.rows, &SpeedRow::failed)) return;
  const double weight = 1 / static_cast<double>(standing.rows.size());
  double score = 1;
  double floor = 1;
  for (const SpeedRow& row : standing.rows) {
    score *= maths::pow(row.mis.median, weight);
    floor *= maths::pow(row.floorMis.value_or(Measured()).median, weight);
    standing.spread += weight * row.mis.spread;
    standing.busy += weight * row.busy.value_or(0);
  }
  standing.score = score;
  if (floor > 0) standing.floor = floor;
}

void requireComparable(const BenchRun& run, const BenchRun& first) {
  if (run.suite > 0 && run.suite != suiteVersion) {
    throw badInput("{} is of version {} of the suite, and this program has version {}; run the suite again",
                   run.name, run.suite, suiteVersion);
  }
  if (run.suite != first.suite) {
    throw badInput("{} is not a run of the suite, so it has no score to compare; make it with bench --suite",
                   (run.suite == 0 ? run : first).name);
  }
}

}  // namespace

bool isNoisyTiming(double spread, double busy) { return spread > mostQuietSpread || busy > mostQuietBusy; }

std::vector<Standing> standingsOf(std::span<const BenchRun> runs) {
  std::vector<Standing> standings;
  std::map<std::tuple<std::size_t, std::string, int, std::string>, std::size_t> places;
  std::map<std::string, std::size_t> contests;
  std::map<std::string, std::string> headings = sceneHeadings(runs);
  const auto contestOf = [&](const SpeedRow& row) {
    const std::string options = optionsOf(row);
    return fmt::format("{}  {}", row.precision, headings.try_emplace(options, options).first->second);
  };
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const bool ofSuite = runs[index].suite > 0;
    requireComparable(runs[index], runs.front());
    for (const SpeedRow& row : runs[index].rows) {
      const std::string contest = ofSuite ? row.precision : contestOf(row);
      contests.try_emplace(contest, contests.size());
      const std::size_t place =
          ofSuite ? places.try_emplace({index, row.id, row.threads, contest}, standings.size()).first->second
                  : standings.size();
      if (place == standings.size()) standings.push_back({index, contest});
      standings[place].rows.push_back(row);
    }
  }
  for (Standing& standing : standings) {
    if (runs[standing.run].suite > 0) requireEachWorkload(standing, runs[standing.run].name);
    addScore(standing);
  }
  // f64 comes first, even where the first device has none.
  std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
    return std::tuple(standing.first().precision != "f64", contests.at(standing.contest),
                      -standing.score.value_or(0));
  });
  return standings;
}

std::string speedText(double mis) { return mis < 100 ? fmt::format("{:.3g}", mis) : groupedDigits(mis); }

}  // namespace lyapunov
