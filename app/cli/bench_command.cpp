#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "app/cli/bench_cases.hpp"
#include "app/cli/bench_scores.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/device_list.hpp"
#include "app/cli/wildcard.hpp"
#include "app/program/choices.hpp"
#include "app/program/render_options.hpp"
#include "engine/base/error.hpp"
#include "engine/base/printable.hpp"
#include "engine/base/text.hpp"
#include "engine/scores/speed_chart.hpp"
#include "engine/scores/standings.hpp"

namespace lyapunov {
namespace {

constexpr int usualRepeats = 5;
constexpr int mostRepeats = 1000;

bool timesAnything(const Arguments& arguments) {
  return arguments.has("--suite") || !arguments.has("--compare");
}

/// The suite's work is fixed, and a comparison of files does none.
void refuseIdleOptions(const Arguments& arguments) {
  const bool compares = arguments.has("--compare");
  if (!arguments.has("--suite") && !compares) {
    if (arguments.all("SCENE").size() > 1)
      throw badInput("bench takes one scene file; to set runs side by side, put --compare before them");
    return;
  }
  std::set<std::string_view> taken{"--suite",  "SCENE",  "--compare", "--output",
                                   "--format", "--json", "--title"};
  if (compares) taken.insert("SCENE");
  if (timesAnything(arguments))
    taken.insert({"--backend", "--precision", "--threads", "--repeats", "--baseline", "--tolerance"});
  for (const auto& [option, values] : arguments.given) {
    if (taken.contains(option)) continue;
    throw badInput(
        "{}: {}; leave it out", option == "SCENE" ? values.front() : option,
        timesAnything(arguments) ? "the suite's work is fixed" : "--compare times nothing without --suite");
  }
}

std::optional<int> repeatsFor(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--repeats");
  if (!text) return std::nullopt;
  const int repeats = parseInt("--repeats", *text);
  if (repeats < 1 || repeats > mostRepeats)
    throw badInput("--repeats: {} is out of range; use 1 to {}", repeats, mostRepeats);
  return repeats;
}

struct Baseline {
  BenchRun run;
  double tolerance = 0;
};

std::optional<Baseline> baselineFor(const Arguments& arguments, int suite) {
  std::string text = arguments.text("--tolerance").value_or("5");
  if (text.ends_with('%')) text.pop_back();
  const double percent = parseNumber("--tolerance", text);
  if (percent < 0 || percent >= 100)
    throw badInput("--tolerance: {} is out of range; use a percentage below 100", percent);
  if (arguments.all("--baseline").size() > 1)
    throw badInput("--baseline: only one run can be compared; name one file");
  const auto path = arguments.text("--baseline");
  if (!path && arguments.has("--tolerance"))
    throw badInput("--tolerance: it needs an earlier run; add --baseline FILE");
  if (!path) return std::nullopt;
  Baseline baseline{blaming("baseline", [&] { return readBenchRun(*path); }), percent / 100};
  if (suite == 0 && baseline.run.suite > 0)
    throw badInput("--baseline: {} is a run of the suite; add --suite", *path);
  if (suite > 0) standingsOf(std::array{BenchRun{.suite = suite}, baseline.run});
  return baseline;
}

/// Those that --compare names. A shell turns `--compare *.json` into one value and many words.
std::vector<BenchRun> storedRuns(const Arguments& arguments) {
  std::vector<BenchRun> runs;
  if (!arguments.has("--compare")) return runs;
  for (const char* option : {"--compare", "SCENE"}) {
    for (const std::string& name : arguments.all(option)) {
      refuseWildcard("--compare", name);
      const std::vector<BenchRun> named =
          name == "built-in" ? builtInRuns()
                             : std::vector{blaming("compare", [&] { return readBenchRun(name); })};
      if (named.empty()) throw badInput("--compare: this build has no results built in");
      runs.insert(runs.end(), named.begin(), named.end());
    }
  }
  return runs;
}

PendingFiles benchOutputs(const Arguments& arguments) {
  PendingFiles files;
  for (const std::string& name : arguments.all("--output")) {
    if (extensionOf(name) != ".svg" && (extensionOf(name) != ".json" || !timesAnything(arguments)))
      throw badInput("-o: {} does not end in .svg{}", name, timesAnything(arguments) ? " or .json" : "");
    files.push_back(std::make_unique<PendingFile>(name));
  }
  const auto isChart = [](const auto& file) { return extensionOf(file->path()) == ".svg"; };
  if (arguments.has("--title") && std::ranges::none_of(files, isChart))
    throw badInput("--title: it needs a chart; add -o FILE.svg");
  return files;
}

/// What no verdict shows.
void tellOfBaseline(const Baseline& baseline, const BenchRun& fresh, const std::vector<Json>& rows) {
  for (const std::string& cases : unmatchedCases(baseline.run, fresh))
    tell("not compared, from the baseline: " + cases);
  for (const std::string& cases : unmatchedCases(fresh, baseline.run))
    tell("not compared, from this run: " + cases);
  std::map<std::string, double> fallen;
  for (const Json& row : rows) {
    if (const double ratio = row.value("floor_ratio", 1.0); ratio < 1 - baseline.tolerance) {
      double& least = fallen.try_emplace(row["id"].get<std::string>(), ratio).first->second;
      least = std::min(least, ratio);
    }
  }
  for (const auto& [device, ratio] : fallen) {
    tell(fmt::format(
        "the floor of {} has fallen to as little as {} of the baseline's; check its clocks and its load",
        device, percentText(ratio)));
  }
}

/// Gives the exit status, and says what a table could let one miss.
int benchStatus(const std::vector<Json>& rows, std::span<const BenchRun> fresh,
                const std::optional<Baseline>& baseline) {
  const auto count = [&](const char* key, const Json& value) {
    return std::ranges::count_if(rows, [&](const Json& row) { return row.value(key, Json()) == value; });
  };
  std::fflush(stdout);  // Or a log would have these lines within the table.
  if (baseline) tellOfBaseline(*baseline, fresh.front(), rows);
  if (const auto noisy = count("verdict", "noisy"); noisy > 0) {
    tell(fmt::format("the machine was too noisy to tell about {} of {} cases, in this run or in the baseline",
                     noisy, rows.size()));
  } else if (fresh.front().suite > 0 && std::ranges::any_of(standingsOf(fresh), &Standing::isNoisy)) {
    tell("the machine was busy, so scores marked noisy may be too low; run the suite again when it is quiet");
  }
  if (count("failed", true) + count("slower", true) > 0) return 1;
  if (baseline && count("slower", false) == 0)
    throw failure("--baseline: it has none of these cases on these devices, so nothing was compared");
  return 0;
}

void printFreshRun(const Json& result, std::span<const BenchRun> runs, BenchFormat format) {
  const std::vector<Json> rows = result["rows"];
  if (format == BenchFormat::Object) return printJson(result);
  if (format == BenchFormat::Csv) return runs.size() > 1 ? printScores(runs, format) : printRowsAsCsv(rows);
  if (runs.front().suite == 0) return printCases(rows, format);
  printWorkloads(rows, format);
  fmt::print("\n");
  printScores(runs, format);
}

int runBench(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  refuseIdleOptions(arguments);
  const BenchFormat format =
      parseBenchFormat(arguments.text("--format").value_or(arguments.has("--json") ? "json" : "table"));
  const int suite = arguments.has("--suite") ? suiteVersion : 0;
  const std::optional<int> repeats = repeatsFor(arguments);
  const std::optional<Baseline> baseline = baselineFor(arguments, suite);
  std::vector<BenchRun> runs = storedRuns(arguments);
  if (timesAnything(arguments)) runs.insert(runs.begin(), BenchRun{.suite = suite});
  standingsOf(runs);  // Runs that do not compare are refused before any wait.
  const PendingFiles files = benchOutputs(arguments);

  std::vector<Json> rows;
  Json result;
  if (timesAnything(arguments)) {
    rows = suite > 0 ? timeSuite(invocation, repeats) : timeCases(invocation, repeats.value_or(usualRepeats));
    runs.front() = parseBenchRun(jsonText(benchJson(rows, suite)), "");
    for (std::size_t index = 0; baseline && index < rows.size(); ++index) {
      if (const auto change = changeSince(baseline->run, runs.front().rows[index], baseline->tolerance))
        addChange(rows[index], *change);
    }
    result = benchJson(rows, suite);
    if (suite > 0) result["scores"] = scoreRows(std::span(runs).first(1));
    printFreshRun(result, runs, format);
  } else {
    printScores(runs, format);
  }
  SpeedChart chart = speedChart(runs);
  chart.title = printable(arguments.text("--title").value_or(chart.title));
  for (const auto& file : files)
    file->write(extensionOf(file->path()) == ".svg" ? speedChartSvg(chart) : jsonText(result));
  PendingFile::publishAll(files);
  return rows.empty() ? 0 : benchStatus(rows, std::span(runs).first(1), baseline);
}

}  // namespace

Command benchCommand() {
  static constexpr std::array<std::string_view, 1> runs{"built-in"};
  static constexpr std::array<std::string_view, 4> formats{"table", "markdown", "csv", "json"};
  Options options =
      sceneOptions() + deviceOptions() +
      Options{{"--suite", "", "Time a fixed set of workloads, and give each device a score"},
              {"--compare", "FILE",
               "Set runs' JSON side by side, or with --suite beside a new one; built-in names our own", true},
              {"--output", "FILE", "Write a .svg chart or the .json; it may repeat", true, "-o"},
              {"--title", "TEXT", "The chart's title"},
              {"--repeats", "5",
               "Timed runs of each case, after a warm-up; in the suite, as many as fit if not given"},
              {"--extended", "", "Also time a plain OpenCL kernel, and new formulas from text to pixels"},
              {.name = "--format",
               .value = "table",
               .help = "table, markdown, csv or json",
               .choices = choiceOf(formats)},
              {"--json", "", "The same as --format json"},
              {"--baseline", "FILE", "Compare with an earlier run's JSON, and exit 1 on a slowdown"},
              {"--tolerance", "5",
               "The fall in the share of the floor to allow beyond both runs' noise, in percent"}};
  std::erase_if(options, [](const Option& option) {
    return option.name == "--no-cycle-exit" || option.group == "Figure";
  });
  for (Option& option : options) {
    if (option.standsAlone() || option.name == "--compare") option.choices = choiceOf(runs);
  }
  takeList(options, "--backend", "LIST",
           "Backends or devices, as in cpu:0,vulkan; every device if not given");
  takeList(options, "--precision", "f64,f32", "Precisions");
  takeList(options, "SCENE", "", "A scene file. After --compare, further runs");
  takeList(options, "--preset", "LIST", "Built-in scenes, as in swallow,henon");
  takeList(options, "--map", "LIST", "Built-in maps, as in tent,lorenz");
  takeList(options, "--pattern", "LIST", "Patterns, as in AB,B6A6");
  takeList(options, "--size", "LIST",
           "Sizes, as in 64x64,4096x4096; one that suits each device if not given");
  takeList(options, "--iterations", "LIST", "Iteration counts, as in 200,1e4");
  takeList(options, "--threads", "LIST", "Thread counts, as in 1,2");
  return {"bench",
          "Time the suite or every combination of the lists, or compare runs",
          options,
          runBench,
          {"--suite", "SCENE", "--compare", "--output", "--format", "--baseline", "--backend", "--precision",
           "--pattern", "--map", "--threads"},
          {"--suite -o mine.json", "--compare mine.json built-in -o chart.svg",
           "--backend cpu:0 --pattern AB,B6A6 --threads 1,2"}};
}

}  // namespace lyapunov
