#include <algorithm>
#include <iterator>
#include <set>

#include "app/cli/bench_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/device_list.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/render/device.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t mostBenchCases = 10'000;
constexpr int mostRepeats = 1000;
/// A row's field is judged whole, in memory: this is 16,384 a side and 1 GB.
constexpr std::int64_t mostBenchSamples = std::int64_t{1} << 28;

/// Large enough to fill the device, and small enough for a table of all devices in some seconds.
Size sizeToSuit(const DeviceInfo& device) {
  if (device.kind == DeviceInfo::Kind::DiscreteGpu) return {4096, 4096};
  if (device.kind == DeviceInfo::Kind::Software || (!device.isGpu() && device.index > 1)) return {384, 216};
  return {1920, 1080};
}

/// Halved until it is about as much work as a step of cost 1 at the first size.
Size sizeForCost(Size size, double cost) {
  for (; cost >= 4; cost /= 4) size = {std::max(1, size.width / 2), std::max(1, size.height / 2)};
  return size;
}

/// The arguments once for each combination of the listed values.
std::vector<Arguments> combinationsOf(const Arguments& arguments) {
  std::vector<Arguments> combinations{arguments};
  for (const char* option : {"--precision", "--pattern", "--size", "--iterations", "--threads"}) {
    std::vector<std::string> values = listedValues(arguments, option);
    if (values.empty() && option == std::string_view("--precision")) values = {"f64"};
    if (values.empty()) continue;
    if (combinations.size() * values.size() > mostBenchCases) {
      throw badInput("{}: the lists make more than {} combinations", option, mostBenchCases);
    }
    std::vector<Arguments> longer;
    for (const Arguments& combination : combinations) {
      for (const std::string& value : values) longer.emplace_back(combination).given[option] = {value};
    }
    combinations = std::move(longer);
  }
  return combinations;
}

/// The cases of the lists on one device, in the precisions that were asked for or else in f64.
std::vector<BenchmarkCase> casesOn(const std::shared_ptr<Device>& device, std::vector<BenchmarkCase> shapes,
                                   bool sized) {
  for (BenchmarkCase& subject : shapes) {
    subject.device = device;
    if (!sized) subject.scene.size = sizeToSuit(device->info());
    if (subject.scene.fieldSize().pixels() > mostBenchSamples) {
      throw badInput("--size: bench holds a whole field in memory, and takes up to 16384x16384 samples");
    }
    validate(subject.scene);
    // A plain run of a formula keeps its size, by which saved baselines are matched.
    if (const Job job = makeJob(subject.scene); !sized && (job.system || subject.extended))
      subject.scene.size = sizeForCost(subject.scene.size, job.formula ? 4 * stepCost(job) : 1);
    refuseFlatStart(subject.scene);
  }
  return shapes;
}

/// Adds each case in f32, or else the reason why not.
void addF32(std::vector<BenchmarkCase>& cases, std::set<std::string>& excuses) {
  for (BenchmarkCase subject : std::vector(cases)) {
    subject.scene.precision = Precision::F32;
    if (const auto excuse = leavingOut(subject.scene)) {
      excuses.insert(*excuse);
    } else {
      cases.push_back(std::move(subject));
    }
  }
}

std::vector<BenchmarkCase> casesFor(const Arguments& arguments) {
  std::vector<BenchmarkCase> shapes;
  for (const Arguments& combination : combinationsOf(arguments)) {
    const int threads = resolveThreads(combination);
    // Timings compare only at equal work, so a count is surveyed only where auto is spelt out.
    Scene scene = resolveScene(combination);
    if (lowerCase(combination.text("--iterations").value_or("")) == "auto")
      scene = surveyed(scene, chooseCrew("cpu", Precision::F64));
    shapes.push_back({nullptr, scene, usableThreads(threads), arguments.has("--extended")});
  }
  std::vector<BenchmarkCase> cases;
  std::set<std::string> excuses;
  for (const auto& device : listedDevices(arguments)) {
    std::vector<BenchmarkCase> own =
        casesOn(device, shapes, arguments.has("--size") || arguments.has("SCENE"));
    if (!arguments.has("--precision")) addF32(own, excuses);
    std::ranges::copy_if(own, std::back_inserter(cases), [&](const BenchmarkCase& subject) {
      return subject.scene.precision == Precision::F32 || device->info().hasF64;
    });
  }
  for (const std::string& excuse : excuses) tell(excuse);
  if (cases.empty()) {
    throw badInput("--precision: none of these devices has f64; use {}", excuses.empty() ? "f32" : "another");
  }
  return cases;
}

std::optional<BenchBaseline> baselineFor(const Arguments& arguments) {
  const double percent = parseNumber("--tolerance", arguments.text("--tolerance").value_or("5"));
  if (percent < 0 || percent >= 100)
    throw badInput("--tolerance: {} is out of range; use a percentage below 100", percent);
  if (arguments.all("--baseline").size() > 1)
    throw badInput("--baseline: only one run can be compared; name one file");
  const auto path = arguments.text("--baseline");
  if (!path && arguments.has("--tolerance"))
    throw badInput("--tolerance: it needs an earlier run; add --baseline FILE");
  return path ? std::optional(BenchBaseline(*path, percent / 100)) : std::nullopt;
}

int runBench(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const BenchFormat format =
      parseBenchFormat(arguments.text("--format").value_or(arguments.has("--json") ? "json" : "table"));
  const int repeats = parseInt("--repeats", arguments.text("--repeats").value_or("5"));
  if (repeats < 1 || repeats > mostRepeats)
    throw badInput("--repeats: {} is out of range; use 1 to {}", repeats, mostRepeats);
  const std::optional<BenchBaseline> baseline = baselineFor(arguments);
  const std::vector<BenchmarkCase> cases = casesFor(arguments);

  std::vector<Json> rows;
  int failures = 0;
  {
    ProgressBar bar;
    Benchmark benchmark(repeats, invocation.stop, [&] { bar.building(); });
    for (const BenchmarkCase& subject : cases) {
      const BenchmarkResult result = benchmark.run(subject);
      Json& row = rows.emplace_back(benchRow(subject, result));
      if (baseline) baseline->compare(row);
      if (!result.fault.empty())
        bar.warn(fmt::format("{} failed in {}: {}", subject.device->info().id(),
                             nameOf(subject.scene.precision), result.fault));
      failures += !result.fault.empty() || row.value("slower", false) ? 1 : 0;
      bar.show(static_cast<double>(rows.size()) / static_cast<double>(cases.size()));
    }
  }
  printBench(rows, format);
  if (baseline && failures == 0 &&
      std::ranges::none_of(rows, [](const Json& row) { return row.contains("slower"); })) {
    throw failure("--baseline: it has none of these cases on these devices, so nothing was compared");
  }
  return failures > 0 ? 1 : 0;
}

}  // namespace

Command benchCommand() {
  Options options =
      sceneOptions() + deviceOptions() +
      Options{{"--repeats", "5", "Timed runs of each case, after a warm-up"},
              {"--extended", "", "Also time a plain OpenCL kernel, and new formulas from text to pixels"},
              {"--format", "table", "table, markdown, csv or json"},
              {"--json", "", "The same as --format json"},
              {"--baseline", "FILE", "Compare with an earlier run's JSON, and exit 1 on a slowdown"},
              {"--tolerance", "5", "The slowdown to allow beyond both runs' spread, in percent"}};
  std::erase_if(options, [](const Option& option) { return option.name == "--no-cycle-exit"; });
  takeList(options, "--backend", "LIST",
           "Backends or devices, as in cpu:0,vulkan; every device if not given");
  takeList(options, "--precision", "f64,f32", "Precisions");
  takeList(options, "--pattern", "LIST", "Patterns, as in AB,B6A6");
  takeList(options, "--size", "LIST",
           "Sizes, as in 64x64,4096x4096; one that suits each device if not given");
  takeList(options, "--iterations", "LIST", "Iteration counts, as in 200,1e4");
  takeList(options, "--threads", "LIST", "Thread counts, as in 1,2");
  return {"bench", "Time every combination of the lists, beside each device's floor", options, runBench};
}

}  // namespace lyapunov
