#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/scores/baseline.hpp"
#include "engine/scores/speed_chart.hpp"
#include "engine/scores/standings.hpp"
#include "engine/scores/suite.hpp"
#include "tests/measure/run_words.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

using ChangeVerdict = SpeedChange::Verdict;

SpeedRow timedRow(double mis, double floor, std::optional<double> busy = 0, double spread = 0.005) {
  return {.work = "lyapunov render", .mis = {mis, spread}, .floorMis = Measured{floor}, .busy = busy};
}

ChangeVerdict verdictBetween(const SpeedRow& old, const SpeedRow& now) {
  return changeSince({.rows = {old}}, now, 0.05).value().verdict;
}

/// A run whose first workload is four times `score`, and whose second is a quarter of it.
nlohmann::json suiteRunJson(const std::string& device, double score, double floor) {
  nlohmann::json run{{"suite", suiteVersion}};
  for (const Workload& workload : suiteWorkloads()) {
    const std::size_t index = run["rows"].size();
    run["rows"].push_back({{"id", "vulkan:0"},
                           {"backend", "vulkan"},
                           {"device", device},
                           {"precision", "f64"},
                           {"threads", 2},
                           {"workload", workload.name},
                           {"failed", false},
                           {"mis", score * (index == 0   ? 4
                                            : index == 1 ? 0.25
                                                         : 1)},
                           {"floor_mis", floor}});
  }
  return run;
}

SpeedChart chartOfScores(double slow, double fast, double floor) {
  return speedChart(std::array{parseBenchRun(suiteRunJson("slow", slow, 2 * slow).dump(), "a"),
                               parseBenchRun(suiteRunJson("fast", fast, floor).dump(), "b")});
}

}  // namespace

TEST_CASE("a baseline is judged by the share of the floor") {
  const SpeedRow old = timedRow(900, 1000);
  CHECK(verdictBetween(old, timedRow(468, 520)) == ChangeVerdict::Ok);
  CHECK(verdictBetween(old, timedRow(870, 1000)) == ChangeVerdict::Ok);
  CHECK(verdictBetween(old, timedRow(820, 1000)) == ChangeVerdict::Slower);
  CHECK(verdictBetween(old, timedRow(820, 1500)) == ChangeVerdict::Slower);
  CHECK(verdictBetween(old, timedRow(990, 1400)) == ChangeVerdict::Noisy);
  SpeedRow skipping = old;
  skipping.effectiveMis = {2000};
  SpeedRow notSkipping = old;
  notSkipping.effectiveMis = {900};
  CHECK(verdictBetween(skipping, notSkipping) == ChangeVerdict::Slower);
}

TEST_CASE("a busy machine is too noisy to tell, unless the change is greater than its noise") {
  const SpeedRow old = timedRow(900, 1000);
  CHECK(verdictBetween(old, timedRow(468, 1000, 0.4)) == ChangeVerdict::Noisy);
  CHECK(verdictBetween(old, timedRow(468, 520, 0.4)) == ChangeVerdict::Noisy);
  CHECK(verdictBetween(old, timedRow(800, 1000, 0, 0.2)) == ChangeVerdict::Noisy);
  CHECK(verdictBetween(timedRow(468, 1000, 0.4), timedRow(500, 1000)) == ChangeVerdict::Noisy);
  CHECK(verdictBetween(old, timedRow(200, 1000, 0.4)) == ChangeVerdict::Slower);
  CHECK(verdictBetween(timedRow(200, 1000), timedRow(900, 1000, 0.4)) == ChangeVerdict::Ok);
}

TEST_CASE("neither the floor nor noise excuses a fall to less than a third") {
  const SpeedRow old = timedRow(900, 1000);
  CHECK(verdictBetween(old, timedRow(225, 250)) == ChangeVerdict::Slower);
  CHECK(verdictBetween(old, timedRow(90, 1000, 0.8, 0.3)) == ChangeVerdict::Slower);
  CHECK(verdictBetween(old, timedRow(315, 350)) == ChangeVerdict::Ok);
  CHECK(changeSince({.rows = {old}}, timedRow(225, 1000), 0.8).value().verdict == ChangeVerdict::Ok);
}

TEST_CASE("a floor of 0.1.1 excuses a slowdown of the logistic map, and does nothing else") {
  SpeedRow old = timedRow(900, 1000, std::nullopt);
  CHECK(verdictBetween(old, timedRow(468, 520)) == ChangeVerdict::Ok);
  CHECK(verdictBetween(old, timedRow(900, 1500)) == ChangeVerdict::Ok);
  SpeedRow formula = timedRow(468, 520);
  old.work = formula.work = "lyapunov render --formula r*x";
  CHECK(verdictBetween(old, formula) == ChangeVerdict::Slower);
}

TEST_CASE("a scene is the same case however its system quoted it") {
  const auto workOf = [](const std::string& command) {
    nlohmann::json run = suiteRunJson("card", 10, 20);
    run.erase("suite");
    for (auto& row : run["rows"]) row["scene"] = command;
    return parseBenchRun(run.dump(), "a").rows.at(0).work;
  };
  const std::string windows = R"(lyapunov render --formula "r*x" --palette "{a = 'b', c = 'd'}")";
  CHECK(workOf(windows) == windows);
  CHECK(workOf(R"(lyapunov render --formula 'r*x' --palette '{a = "b", c = '\''d'\''}')") == windows);
}

TEST_CASE("a chart has geometric means, the fastest first, on an axis that shows them all") {
  const SpeedChart near = chartOfScores(200, 800, 1000);
  const auto& bars = near.groups.at(0).bars;
  CHECK(bars.at(0).device == "fast");
  CHECK(bars[0].score == "800");
  CHECK(bars[0].note == "80% of floor");
  CHECK_THAT(bars.at(1).length, WithinAbs(0.2, 1e-9));
  CHECK_THAT(bars[1].floor.value(), WithinAbs(0.4, 1e-9));

  const SpeedChart far = chartOfScores(1000, 1e5, 1e6);
  CHECK_THAT(far.caption, mentions("logarithmic"));
  CHECK(far.ticks.front().label == "100");
  CHECK_THAT(far.groups.at(0).bars.at(0).length, WithinAbs(0.75, 1e-9));
  CHECK_THAT(far.groups[0].bars.at(1).length, WithinAbs(0.25, 1e-9));
}

TEST_CASE("a chart labels a run by what tells its file from the others") {
  std::vector<BenchRun> runs;
  for (const char* name : {"results/of/2027/first.json", "results/old/a/r.json", "results/older/a/r.json"})
    runs.push_back(parseBenchRun(suiteRunJson("card", 10, 20).dump(), name));
  const SpeedChart chart = speedChart(runs);
  const auto& bars = chart.groups.at(0).bars;
  CHECK(bars.at(0).detail == "vulkan:0, first");
  CHECK(bars.at(1).detail == "vulkan:0, old/a/r");
  CHECK(bars.at(2).detail == "vulkan:0, older/a/r");
}

TEST_CASE("a chart takes a title, and heads a scene with its name and what else tells it apart") {
  const TempFolder folder;
  const std::string bench = "bench --backend cpu:0 --precision f64 --size 16x8 --iterations 300 --repeats 1 ";
  REQUIRE(runWords(folder, bench + "--map tent,henon --title A&B -o maps.svg -o maps.json").status == 0);
  CHECK_THAT(folder.read("maps.svg"),
             mentions(">A&amp;B</text>") && mentions(">f64  tent</text>") && mentions(">f64  henon</text>"));
  REQUIRE(runWords(folder, bench + "--map tent --pattern AAB -o more.json").status == 0);
  REQUIRE(runWords(folder, "bench --compare maps.json more.json --title Both -o both.svg").status == 0);
  CHECK_THAT(folder.read("both.svg"),
             mentions(">Both</text>") && mentions(">f64  tent --pattern AB</text>") &&
                 mentions(">f64  tent --pattern AAB</text>") && mentions(">f64  henon</text>"));
}

TEST_CASE("a part is the largest that is quick, and yet fills a device that waits on its orbits") {
  const auto sideFor = [](double pixelsPerSecond, double leastSeconds) {
    return partSide([&](int side) { return std::max(leastSeconds, side * side / pixelsPerSecond); });
  };
  CHECK(sideFor(1e9, 1e-4) == suiteSide);
  CHECK(sideFor(5e6, 1e-4) == 512);
  CHECK(sideFor(100, 0) == 16);
  // Up to 448 a side, this one takes no longer than for one pixel.
  CHECK(sideFor(5e6, 0.04) == 768);
}

TEST_CASE("the suite gives a device a score from raw timings of stated parts, which --compare reads back") {
  const TempFolder folder;
  const Finished finished =
      runWords(folder, "bench --suite --backend cpu:0 --precision f64 --repeats 1 -o r.json -o fresh.svg");
  REQUIRE(finished.status == 0);
  CHECK_THAT(finished.out, mentions("workload") && mentions("score"));
  const auto run = nlohmann::json::parse(folder.read("r.json"));
  CHECK(run.at("suite") == suiteVersion);
  CHECK_THAT(run.at("date"), Catch::Matches(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"));
  CHECK_THAT(run.at("system"), mentions("Linux"));
  REQUIRE(run.at("rows").size() == suiteWorkloads().size());
  double logarithms = 0;
  for (const auto& row : run.at("rows")) {
    const double steps = row.at("orbits").get<double>() * row.at("iterations").get<double>();
    const double orbitsToAPixel =
        row.at("orbits").get<double>() / (row.at("part").get<double>() * 4096 * 4096);
    CHECK((row.at("workload") == "volume" ? orbitsToAPixel > 50 : orbitsToAPixel == 1));
    CHECK_THAT(row.at("mis").get<double>(),
               WithinRel(steps / row.at("runs").at("seconds").at(0).get<double>() / 1e6, 1e-9));
    logarithms += std::log(row.at("mis").get<double>());
  }
  const double score = std::exp(logarithms / static_cast<double>(run.at("rows").size()));
  CHECK_THAT(run.at("scores").at(0).at("score").get<double>(), WithinRel(score, 1e-9));
  CHECK_THAT(runWords(folder, "bench --compare r.json -o stored.svg").out,
             mentions(" " + speedText(score) + " "));
  CHECK(folder.read("stored.svg") == folder.read("fresh.svg"));
}

TEST_CASE("a comparison's CSV has each workload's speed") {
  const TempFolder folder;
  folder.write("a.json", suiteRunJson("card", 10, 20).dump());
  CHECK_THAT(runWords(folder, "bench --compare a.json --format csv").out,
             mentions(",short,long,formula,map,volume,png,") && mentions(",40.0,2.5,10.0,10.0,10.0,10.0,"));
}

TEST_CASE("a device's name from another's file stays text", "[linux]") {
  const TempFolder folder;
  folder.write("a.json", suiteRunJson("=<b>&\x1b[2J\u009b\uffff|*", 10, 20).dump());
  folder.write("b.json", suiteRunJson(std::string(500, 'W'), 30, 40).dump());
  CHECK_THAT(runWords(folder, "bench --compare a.json b.json -o c.svg").out, mentions("=<b>& [2J  |*"));
  CHECK_THAT(runWords(folder, "bench --compare a.json --format csv").out, mentions(",'=<b>& [2J  |*,"));
  CHECK_THAT(runWords(folder, "bench --compare a.json --format markdown").out,
             mentions(R"(=\<b>\& \[2J  \|\*)"));
  const Finished parsed = run({"python3", "-c", R"(
import xml.etree.ElementTree as tree
for text in tree.parse('c.svg').iter('{http://www.w3.org/2000/svg}text'): print(ascii(text.text))
)"},
                              folder.path());
  CHECK_THAT(parsed.out, mentions("'=<b>& [2J  |*'") && mentions("'" + std::string(35, 'W') + "\\u2026'"));
}

TEST_CASE("runs that do not compare are refused, with the cause") {
  const TempFolder folder;
  const nlohmann::json good = suiteRunJson("card", 10, 20);
  folder.write("good.json", good.dump());
  const auto [patch, cause] = GENERATE(table<std::string, std::string>(
      {{R"({"op": "replace", "path": "/suite", "value": 99})", "version 99 of the suite"},
       {R"({"op": "remove", "path": "/rows/1"})", "one row for the workload long"},
       {R"({"op": "replace", "path": "/rows/1/mis", "value": "5"})", "in row 2, \"mis\" is not a number"},
       {R"({"op": "replace", "path": "/rows/0/mis", "value": 0})", "out of range"},
       {R"({"op": "replace", "path": "/rows", "value": []})", "no rows"},
       {R"({"op": "replace", "path": "", "value": 3})", "\"rows\" is missing"}}));
  folder.write("bad.json", good.patch(nlohmann::json::parse("[" + patch + "]")).dump());
  const Finished finished = runWords(folder, "bench --compare good.json bad.json -o c.svg");
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, mentions("bad.json") && mentions(cause));
  CHECK_FALSE(std::filesystem::exists(folder / "c.svg"));
}

TEST_CASE("bench refuses what it would otherwise pass over") {
  const TempFolder folder;
  folder.write("a.json", suiteRunJson("card", 10, 20).dump());
  folder.write("plain.json", readBytes(LYAPUNOV_SOURCE_DIR "/tests/stored/0.1.1/bench.json"));
  const auto [words, cause] = GENERATE(table<std::string, std::string>(
      {{"--suite --size 64x64", "work is fixed"},
       {"--compare a.json --backend cpu", "times nothing"},
       {"--compare a.json -o a.json", "does not end in .svg"},
       {"--compare a.json plain.json", "plain.json is not a run of the suite"},
       {"--suite --baseline plain.json", "plain.json is not a run of the suite"},
       {"--baseline a.json", "add --suite"},
       {"--baseline plain.json --tolerance 100%", "100 is out of range"},
       {"--compare a.json --title Cards", "add -o FILE.svg"},
       {"--xlabel speed -o c.svg", "--xlabel"},
       {"a.json plain.json", "put --compare before them"}}));
  const Finished finished = runWords(folder, "bench " + words);
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, mentions(cause));
}

}  // namespace lyapunov::test
