#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/device_list.hpp"
#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "app/cli/verify_subjects.hpp"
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
#include "engine/numerics/launch.hpp"
#include "engine/render/device.hpp"
#include "engine/render/picture.hpp"

namespace lyapunov {
namespace {

/// Small enough for a software driver, and odd so that blocks and tiles have ragged edges.
constexpr Size defaultVerifySize{481, 271};
/// Two fields of this many samples, 16,384 a side, take 2 GB.
constexpr std::int64_t mostVerifiedSamples = std::int64_t{1} << 28;
constexpr int verifiedPixels = 4000;
constexpr double verifiedSteps = 8e6;

struct Finding {
  VerifySubject subject;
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
  Examination(const Invocation& invocation, const VerifySubject& subject, const Scene& scene)
      : subject_(subject),
        scene_(scene),
        job_(resolveJob(invocation.arguments, scene)),
        threads_(resolveThreads(invocation.arguments)),
        stop_(invocation.stop) {
    if (scene.fieldSize().pixels() > mostVerifiedSamples) {
      throw badInput("--size: verify holds whole fields in memory, and takes up to 16384x16384 samples");
    }
    if (subject.golden) golden_.emplace(*subject.golden, scene);
  }

  Finding examine(const std::shared_ptr<Device>& device) {
    Finding finding{.subject = subject_, .device = device->info(), .precision = scene_.precision};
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

  Image imageOf(const std::shared_ptr<Device>& device) const {
    ProgressBar bar;
    ImageSink sink(scene_);
    renderPicture(scene_, job_, {{device}, threads_}, std::array<Sink*, 1>{&sink}, bar.renderOptions(stop_));
    return sink.takeImage();
  }

  Finding againstGolden(Finding finding, const std::shared_ptr<Device>& device) const {
    const GoldenRule rule = goldenRule(scene_, fusesFma(*device, scene_.precision));
    if (rule == GoldenRule::None) {
      return skipped(finding, fmt::format("it does not fuse fma, so it compares only up to {} iterations",
                                          longestComparableIterations(scene_.precision)));
    }
    GoldenResult result = golden_->needsImage() ? golden_->compare(imageOf(device), rule)
                                                : golden_->compare(fieldOf(device), rule);
    finding.identical = result.identicalShare;
    finding.reason = result.fault;
    finding.difference = std::move(result.difference);
    return finding;
  }

  Finding againstReference(Finding finding, const std::shared_ptr<Device>& device) {
    const auto processor = devicesNamed("cpu").front();
    if (!judge_) {
      processorField_ = fieldOf(processor);
      judge_.emplace(job_, verifiedPixels, verifiedSteps / (job_.system ? stepCost(job_) : 1), stop_);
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

  VerifySubject subject_;
  Scene scene_;
  Job job_;
  int threads_;
  std::stop_token stop_;
  std::optional<Golden> golden_;
  std::optional<Judge> judge_;
  Field processorField_;
};

std::vector<Scene> scenesToVerify(const Invocation& invocation, const VerifySubject& subject) {
  const Arguments& arguments = invocation.arguments;
  const bool golden = subject.golden.has_value();
  Scene fallback = following({});
  if (!golden) fallback.size = defaultVerifySize;
  const Scene scene = surveyed(invocation, resolveScene(arguments, subject.sceneFile, fallback));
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
    table.columns.insert(table.columns.begin(), {"file"});
    table.columns.push_back({"largest difference", true});
  } else {
    table.columns.insert(table.columns.end(), {{"largest error", true}, {"mean error", true}});
  }
  table.columns.insert(table.columns.end(), {{golden ? "identical" : "same as cpu:0", true}, {"verdict"}});
  for (const Finding& finding : findings) {
    std::vector<std::string> row{finding.device.id(), fmt::format("{:.32}", finding.device.name),
                                 std::string(nameOf(finding.precision))};
    if (const auto& [file, scene] = finding.subject; file)
      row.insert(row.begin(),
                 scene && scene != file ? fmt::format("{} (scene from {})", *file, *scene) : *file);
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
    if (finding.subject.golden) row["file"] = *finding.subject.golden;
    if (finding.subject.sceneFile) row["scene_file"] = *finding.subject.sceneFile;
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
  for (const char* option : {"--against", "SCENE"}) {
    for (const std::string& input : arguments.all(option)) {
      if (std::error_code absent; std::filesystem::equivalent(*path, input, absent))
        throw badInput("--diff: {} is an input too; name another file", path->string());
    }
  }
  const PendingFile writable(*path);
  return path;
}

int runVerify(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const auto diff = differencePath(arguments);
  const std::vector<VerifySubject> subjects = subjectsToVerify(arguments);
  const Devices devices = listedDevices(arguments);

  std::vector<Finding> findings;
  std::optional<std::string> unseen;
  std::pair<bool, std::int64_t> worst{false, -1};
  Image worstPicture;
  for (const VerifySubject& subject : subjects) {
    std::vector<Examination> examinations;
    for (const Scene& scene : scenesToVerify(invocation, subject))
      examinations.emplace_back(invocation, subject, scene);
    bool seen = false;
    for (const auto& device : devices) {
      for (Examination& examination : examinations) {
        Finding& finding = findings.emplace_back(examination.examine(device));
        seen = seen || finding.outcome != "skipped";
        if (!finding.difference) continue;
        Image picture = std::move(finding.difference->picture);  // Only the worst is kept.
        const std::pair badness(finding.outcome == "fail", finding.difference->differingPixels);
        if (badness > worst) std::tie(worst, worstPicture) = std::pair(badness, std::move(picture));
      }
    }
    if (!seen && !unseen) unseen = subject.golden.value_or("the reference");
  }
  const bool passed =
      !unseen && std::ranges::count(findings, std::string_view("fail"), &Finding::outcome) == 0;
  arguments.has("--json") ? printFindingsJson(findings, passed)
                          : printFindings(findings, arguments.has("--against"));
  if (diff && !worstPicture.bytes.empty()) writePng(*diff, worstPicture);
  if (unseen) throw failure("no device could be compared with {}", *unseen);
  return passed ? 0 : 1;
}

}  // namespace

Command verifyCommand() {
  Options options = sceneOptions() + deviceOptions() +
                    Options{{"--against", "FILE",
                             "Compare with this .png or .npy instead of the reference; it may repeat", true},
                            {"--diff", "FILE", "Write a PNG of the worst differences"},
                            {"--json", "", "Print the findings as one JSON object"}};
  takeList(options, "SCENE", "", "A scene file. After --against, further golden pictures too");
  takeList(options, "--backend", "LIST",
           "Backends or devices, as in cpu:0,vulkan; every device if not given");
  return {"verify", "Check each device against the reference, or against a golden picture", options,
          runVerify};
}

}  // namespace lyapunov
