#include "app/cli/bench_cases.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "app/cli/bench_scores.hpp"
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
#include "engine/scene/volume.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t mostBenchCases = 10'000;
/// A row's field is judged whole, in memory: this is 16,384 a side and 1 GB.
constexpr std::int64_t mostBenchSamples = std::int64_t{1} << 28;

/// A case, and the options that chose it from the lists.
struct ListedCase : BenchmarkCase {
  Arguments arguments;
};

/// Large enough to fill the device, and small enough for a table of all devices in some seconds.
Size sizeToSuit(const DeviceInfo& device) {
  if (device.kind == DeviceInfo::Kind::DiscreteGpu) return {4096, 4096};
  if (device.kind == DeviceInfo::Kind::Software || (!device.isGpu() && device.index > 1)) return {384, 216};
  return {1920, 1080};
}

Size volumeSizeToSuit(const DeviceInfo& device) {
  if (device.kind == DeviceInfo::Kind::DiscreteGpu) return {1920, 1080};
  const Size flat = sizeToSuit(device);
  return {flat.width / 12, flat.height / 12};
}

/// Halved until it is about as much work as a step of cost 1 at the first size.
Size sizeForCost(Size size, double cost) {
  for (; cost >= 4; cost /= 4) size = {std::max(1, size.width / 2), std::max(1, size.height / 2)};
  return size;
}

/// The arguments once for each combination of the listed values.
std::vector<Arguments> combinationsOf(const Arguments& arguments) {
  std::vector<Arguments> combinations{arguments};
  for (const char* option :
       {"--precision", "--preset", "--map", "--pattern", "--size", "--iterations", "--threads"}) {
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
std::vector<ListedCase> casesOn(const std::shared_ptr<Device>& device, std::vector<ListedCase> shapes,
                                bool sized) {
  for (ListedCase& subject : shapes) {
    subject.device = device;
    if (!sized)
      subject.scene.size =
          isVolume(subject.scene) ? volumeSizeToSuit(device->info()) : sizeToSuit(device->info());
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
void addF32(std::vector<ListedCase>& cases, std::set<std::string>& excuses) {
  for (ListedCase subject : std::vector(cases)) {
    subject.scene.precision = Precision::F32;
    if (const auto excuse = leavingOut(subject.scene)) {
      excuses.insert(*excuse);
    } else {
      cases.push_back(std::move(subject));
    }
  }
}

std::vector<ListedCase> casesFor(const Arguments& arguments) {
  std::vector<ListedCase> shapes;
  for (const Arguments& combination : combinationsOf(arguments)) {
    const int threads = resolveThreads(combination);
    // Timings compare only at equal work, so a count is surveyed only where auto is spelt out.
    Scene scene = resolveScene(combination);
    const bool counts = lowerCase(combination.text("--iterations").value_or("")) == "auto";
    if (scene.volume.layers != 0) scene = layerOf(scene, 0, 1);
    if (!counts && isVolume(scene)) followIterations(scene, false);
    if (counts || isVolume(scene)) scene = surveyed(scene, chooseCrew("cpu", Precision::F64));
    shapes.push_back({{nullptr, scene, usableThreads(threads), arguments.has("--extended")}, combination});
  }
  std::vector<ListedCase> cases;
  std::set<std::string> excuses;
  for (const auto& device : listedDevices(arguments)) {
    std::vector<ListedCase> own = casesOn(device, shapes, arguments.has("--size") || arguments.has("SCENE"));
    if (!arguments.has("--precision")) addF32(own, excuses);
    std::ranges::copy_if(own, std::back_inserter(cases), [&](const ListedCase& subject) {
      return subject.scene.precision == Precision::F32 || device->info().hasF64;
    });
  }
  for (const std::string& excuse : excuses) tell(excuse);
  if (cases.empty()) {
    throw badInput("--precision: none of these devices has f64; use {}", excuses.empty() ? "f32" : "another");
  }
  return cases;
}

std::vector<SuiteEntrant> entrantsFor(const Arguments& arguments) {
  Arguments lists = arguments;
  lists.given.try_emplace("--precision", std::vector<std::string>{"f64,f32"});
  const std::vector<Arguments> combinations = combinationsOf(lists);
  std::vector<SuiteEntrant> entrants;
  for (const auto& device : listedDevices(arguments)) {
    if (!arguments.has("--backend") && !isInSuite(device->info())) continue;
    for (const Arguments& combination : combinations) {
      const SuiteEntrant entrant{device, resolveScene(combination).precision,
                                 usableThreads(resolveThreads(combination))};
      if ((entrant.precision == Precision::F32 || device->info().hasF64) &&
          std::ranges::count(entrants, entrant) == 0)
        entrants.push_back(entrant);
    }
  }
  if (entrants.empty()) throw badInput("--precision: none of these devices has f64; use f32");
  return entrants;
}

}  // namespace

std::vector<Json> timeCases(const Invocation& invocation, int repeats) {
  const std::vector<ListedCase> cases = casesFor(invocation.arguments);
  std::vector<Json> rows;
  ProgressBar bar;
  Benchmark benchmark(repeats, invocation.stop, [&] { bar.building(); });
  for (const ListedCase& subject : cases) {
    const BenchmarkResult result = benchmark.run(subject);
    Json& row = rows.emplace_back(benchRow(subject, result));
    for (const std::string key : {"preset", "map"}) {
      if (const auto name = subject.arguments.text("--" + key)) row[key] = *name;
    }
    if (!result.fault.empty())
      bar.warn(fmt::format("{} failed in {}: {}", subject.device->info().id(),
                           nameOf(subject.scene.precision), result.fault));
    bar.show(static_cast<double>(rows.size()) / static_cast<double>(cases.size()));
  }
  return rows;
}

std::vector<Json> timeSuite(const Invocation& invocation, std::optional<int> rounds) {
  const std::vector<SuiteEntrant> entrants = entrantsFor(invocation.arguments);
  std::vector<Json> rows;
  ProgressBar bar;
  RenderOptions options = bar.renderOptions(invocation.stop);
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    options.progress = [&](double done) {
      bar.show((static_cast<double>(index) + done) / static_cast<double>(entrants.size()));
    };
    for (const SuiteRow& row : runSuite(entrants[index], rounds, options)) {
      rows.push_back(suiteRow(row));
      if (row.failed)
        bar.warn(fmt::format("{} failed {} in {}: {}", row.id, row.work, row.precision, row.fault));
    }
  }
  return rows;
}

}  // namespace lyapunov
