#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/device_list.hpp"
#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "app/program/program.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/version.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/formats/png.hpp"
#include "engine/measure/golden.hpp"
#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

/// Small enough for a software driver, and odd so that blocks and tiles have ragged edges.
constexpr Size defaultVerifySize{481, 271};
/// Two fields of this many samples, 16,384 a side, take 2 GB.
constexpr std::int64_t mostVerifiedSamples = std::int64_t{1} << 28;
constexpr int verifiedPixels = 4000;
constexpr double verifiedSteps = 8e6;

struct Finding {
  DeviceInfo device;
  Precision precision = Precision::F64;
  std::optional<Verdict> verdict;
  std::optional<double>
      identical;  ///< To the golden picture if there is one, and else to the processor's field.
  std::string outcome = "pass";  ///< Or "fail" or "skipped".
  std::string reason;
  std::optional<ImageDifference> difference;
};

/// Holds every device to one scene.
class Examination {
 public:
  Examination(const Invocation& invocation, const Scene& scene)
      : scene_(scene),
        job_(resolveJob(invocation.arguments, scene)),
        threads_(resolveThreads(invocation.arguments)),
        stop_(invocation.stop) {
    if (scene.fieldSize().pixels() > mostVerifiedSamples) {
      throw badInput("--size: verify holds whole fields in memory, and takes up to 16384x16384 samples");
    }
    if (const auto path = invocation.arguments.text("--against")) golden_.emplace(*path, scene);
  }

  Finding examine(const std::shared_ptr<Device>& device) {
    Finding finding{.device = device->info(), .precision = scene_.precision};
    if (scene_.precision == Precision::F64 && !finding.device.hasF64)
      return skipped(finding, "it has no f64");
    try {
      finding = golden_ ? againstGolden(finding, device) : againstReference(finding, device);
    } catch (const std::exception& problem) {
      if (stop_.stop_requested()) throw interruption();
      finding.reason = endingOf(problem).message;
    }
    if (finding.outcome == "pass" && !finding.reason.empty()) finding.outcome = "fail";
    return finding;
  }

 private:
  static Finding skipped(Finding finding, std::string reason) {
    finding.outcome = "skipped";
    finding.reason = std::move(reason);
    return finding;
  }

  Field fieldOf(const std::shared_ptr<Device>& device) const {
    ProgressBar bar;
    return renderField(job_, {{device}, threads_}, bar.renderOptions(stop_)).field;
  }

  Finding againstGolden(Finding finding, const std::shared_ptr<Device>& device) const {
    const GoldenRule rule = goldenRule(scene_, fusesFma(*device, scene_.precision));
    if (rule == GoldenRule::None) {
      return skipped(finding, fmt::format("it does not fuse fma, so it compares only up to {} iterations",
                                          longestComparableIterations(scene_.precision)));
    }
    GoldenResult result = golden_->compare(fieldOf(device), rule);
    finding.identical = result.identicalShare;
    finding.reason = result.fault;
    finding.difference = std::move(result.difference);
    return finding;
  }

  Finding againstReference(Finding finding, const std::shared_ptr<Device>& device) {
    const auto processor = devicesNamed("cpu").front();
    if (!judge_) {
      processorField_ = fieldOf(processor);
      judge_.emplace(job_, verifiedPixels, verifiedSteps, stop_);
    }
    const Field field = fieldOf(device);
    finding.verdict = judge_->judge(field);
    finding.identical = identicalShare(field, processorField_);
    finding.reason = finding.verdict->fault;
    const bool promised = scene_.precision == Precision::F64 && fusesFma(*device, Precision::F64) &&
                          fusesFma(*processor, Precision::F64);
    if (finding.reason.empty() && promised && *finding.identical < 1) {
      finding.reason = "it fuses fma, yet its field is not the processor's";
    }
    return finding;
  }

  Scene scene_;
  Job job_;
  int threads_;
  std::stop_token stop_;
  std::optional<Golden> golden_;
  std::optional<Judge> judge_;
  Field processorField_;
};

bool pngCarriesScene(const std::filesystem::path& path) {
  InputFile file(path);
  return file.startsWith(pngFormat.signatures.front()) && pngFormat.readScene(file);
}

/// With no scene of its own, a golden PNG supplies the one that it carries.
std::vector<Scene> scenesToVerify(const Arguments& arguments) {
  std::optional<std::filesystem::path> file = arguments.text("SCENE");
  const auto golden = arguments.text("--against");
  if (golden && !file && !arguments.has("--preset") && pngCarriesScene(*golden)) file = *golden;
  Scene fallback;
  if (!golden) fallback.size = defaultVerifySize;
  const Scene scene = resolveScene(arguments, file, fallback);
  refuseFlatStart(scene);
  if (golden || arguments.has("--precision")) return {scene};

  Scene other = scene;
  other.precision = scene.precision == Precision::F64 ? Precision::F32 : Precision::F64;
  if (const auto excuse = leavingOut(other)) {
    tell(*excuse);
    return {scene};
  }
  return {scene, other};
}

void printFindings(const std::vector<Finding>& findings, bool golden) {
  TextTable table{.columns = {{"device"}, {"name"}, {"precision"}}};
  if (golden) {
    table.columns.push_back({"largest difference", true});
  } else {
    table.columns.insert(table.columns.end(), {{"largest error", true}, {"mean error", true}});
  }
  table.columns.insert(table.columns.end(), {{golden ? "identical" : "same as cpu:0", true}, {"verdict"}});
  for (const Finding& finding : findings) {
    std::vector<std::string> row{finding.device.id(), fmt::format("{:.32}", finding.device.name),
                                 std::string(nameOf(finding.precision))};
    if (finding.difference) row.push_back(fmt::format("{} levels", finding.difference->largestLevels));
    if (finding.verdict && finding.verdict->settledPixels > 0) {
      row.insert(row.end(), {fmt::format("{:.1e} bit", finding.verdict->largestError),
                             fmt::format("{:.1e} bit", finding.verdict->meanError)});
    }
    row.resize(table.columns.size() - 2, "-");
    // Rounded down, so that only an identical field shows 100%.
    row.push_back(finding.identical ? fmt::format("{:.2f}%", std::floor(*finding.identical * 1e4) / 100)
                                    : "-");
    row.push_back(finding.reason.empty() ? finding.outcome : finding.outcome + ": " + finding.reason);
    table.rows.push_back(row);
  }
  table.printAligned();
}

void printFindingsJson(const std::vector<Finding>& findings, bool passed) {
  Json json{{"version", version()}, {"passed", passed}, {"rows", Json::array()}};
  for (const Finding& finding : findings) {
    Json row{{"id", finding.device.id()},       {"device", finding.device.name},
             {"driver", finding.device.driver}, {"precision", nameOf(finding.precision)},
             {"verdict", finding.outcome},      {"reason", finding.reason}};
    if (finding.identical) row["identical"] = *finding.identical;
    if (finding.difference) row["largest_levels"] = finding.difference->largestLevels;
    if (const auto& verdict = finding.verdict) {
      row.update({{"largest_error", verdict->largestError},
                  {"mean_error", verdict->meanError},
                  {"settled_pixels", verdict->settledPixels},
                  {"noisy_pixels", verdict->noisyPixels}});
    }
    json["rows"].push_back(row);
  }
  printJson(json);
}

std::optional<std::filesystem::path> differencePath(const Arguments& arguments) {
  std::optional<std::filesystem::path> path = arguments.text("--diff");
  if (!path) return std::nullopt;
  if (!arguments.has("--against")) throw badInput("--diff: it needs a golden picture; add --against FILE");
  if (extensionOf(*path) != ".png") throw badInput("--diff: {} does not end in .png", path->string());
  for (const char* input : {"--against", "SCENE"}) {
    std::error_code absent;
    if (std::filesystem::equivalent(*path, arguments.text(input).value_or(""), absent)) {
      throw badInput("--diff: {} is an input too; name another file", path->string());
    }
  }
  const PendingFile writable(*path);
  return path;
}

int runVerify(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const auto diff = differencePath(arguments);
  std::vector<Examination> examinations;
  for (const Scene& scene : scenesToVerify(arguments)) examinations.emplace_back(invocation, scene);

  std::vector<Finding> findings;
  for (const auto& device : listedDevices(arguments)) {
    for (Examination& examination : examinations) findings.push_back(examination.examine(device));
  }
  const auto count = [&](std::string_view outcome) {
    return std::ranges::count(findings, outcome, &Finding::outcome);
  };
  const bool passed = count("fail") == 0 && count("pass") > 0;
  arguments.has("--json") ? printFindingsJson(findings, passed)
                          : printFindings(findings, arguments.has("--against"));

  const Finding& worst = *std::ranges::max_element(findings, {}, [](const Finding& finding) {
    return std::pair(finding.outcome == "fail",
                     finding.difference ? finding.difference->differingPixels : -1);
  });
  if (diff && worst.difference) writePng(*diff, worst.difference->picture);
  if (count("fail") + count("pass") == 0) throw failure("no device could be compared");
  return passed ? 0 : 1;
}

}  // namespace

Command verifyCommand() {
  Options options = sceneOptions() + deviceOptions() +
                    Options{{"--against", "FILE", "Compare with this .png or .npy instead of the reference"},
                            {"--diff", "FILE", "Write a PNG of where the worst device differs from it"},
                            {"--json", "", "Print the findings as one JSON object"}};
  takeList(options, "--backend", "LIST",
           "Backends or devices, as in cpu:0,vulkan; every device if not given");
  return {"verify", "Check each device against the reference, or against a golden picture", options,
          runVerify};
}

}  // namespace lyapunov
