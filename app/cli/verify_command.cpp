#include <algorithm>
#include <iterator>

#include "app/cli/commands.hpp"
#include "app/cli/device_list.hpp"
#include "app/cli/verify_goldens.hpp"
#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// Small enough for a software driver, and odd so that blocks and tiles have ragged edges.
constexpr Size defaultVerifySize{481, 271};
/// A ray takes a hundred orbits or more.
constexpr Size defaultVolumeVerifySize{41, 27};
constexpr int verifiedPixels = 4000;
constexpr double verifiedSteps = 8e6;

/// Holds every device to the reference, for one scene.
class Examination {
 public:
  Examination(const Invocation& invocation, VerifySubject subject, const Scene& scene)
      : subject_(std::move(subject)),
        scene_(scene),
        job_(Judge::judged(resolveJob(invocation.arguments, scene))),
        threads_(resolveThreads(invocation.arguments)),
        stop_(invocation.stop) {}

  Finding examine(const std::shared_ptr<Device>& device) {
    return findingOn(*device, subject_, scene_.precision, stop_,
                     [&](Finding& finding) { againstReference(finding, device); });
  }

 private:
  Field fieldOf(const std::shared_ptr<Device>& device) const {
    ProgressBar bar;
    return renderField(job_, {{device}, threads_}, bar.renderOptions(stop_)).field;
  }

  void againstReference(Finding& finding, const std::shared_ptr<Device>& device) {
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
  }

  VerifySubject subject_;
  Scene scene_;
  Job job_;
  int threads_;
  std::stop_token stop_;
  std::optional<Judge> judge_;
  Field processorField_;
};

std::vector<Scene> scenesToVerify(const Invocation& invocation, const VerifySubject& subject) {
  const Arguments& arguments = invocation.arguments;
  Scene fallback = following({});
  fallback.size = defaultVerifySize;
  Scene scene = surveyed(invocation, resolveScene(arguments, subject.sceneFile, fallback));
  if (scene.volume.layers != 0) scene = layerOf(scene, 0, 1);
  if (isVolume(scene) && !arguments.has("--size")) scene.size = defaultVolumeVerifySize;
  requireVerifiable(scene);
  if (arguments.has("--precision")) return {scene};

  Scene other = scene;
  other.precision = scene.precision == Precision::F64 ? Precision::F32 : Precision::F64;
  if (const auto excuse = leavingOut(other)) {
    tell(*excuse);
    return {scene};
  }
  return {scene, other};
}

std::vector<Finding> checkAgainstReference(const Invocation& invocation, const VerifySubject& subject,
                                           const Devices& devices) {
  std::vector<Examination> examinations;
  for (const Scene& scene : scenesToVerify(invocation, subject))
    examinations.emplace_back(invocation, subject, scene);
  std::vector<Finding> findings;
  for (const auto& device : devices) {
    for (Examination& examination : examinations) findings.push_back(examination.examine(device));
  }
  failIfAllSkipped(findings);
  return findings;
}

int runVerify(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const bool goldens = arguments.has("--against");
  for (const char* option : {"--diff", "--html", "--tolerance", "--update"}) {
    if (arguments.has(option) && !goldens)
      throw badInput("{}: it needs a golden picture; add --against FILE", option);
  }
  const std::vector<VerifySubject> subjects = subjectsToVerify(arguments);
  VerifyReports reports(arguments, subjects);
  const Devices devices = listedDevices(arguments);

  std::vector<Finding> findings;
  if (goldens) {
    GoldenChecker checker(invocation, devices, reports);
    for (const VerifySubject& subject : subjects)
      std::ranges::move(checker.check(subject), std::back_inserter(findings));
  } else {
    findings = checkAgainstReference(invocation, subjects.front(), devices);
  }
  arguments.has("--json") ? printFindingsJson(findings) : printFindings(findings);
  reports.finish(findings);
  return std::ranges::any_of(findings, &Finding::failed) ? 1 : 0;
}

}  // namespace

Command verifyCommand() {
  Options options =
      sceneOptions() + deviceOptions() +
      Options{{"--against", "PATH",
               "Compare with this PNG, TIFF or NumPy file, or a folder of them; it may repeat", true},
              {"--tolerance", "N",
               "Allow N colour levels, or with N% that share of the pixels; give it twice for both", true},
              {"--update", "", "Draw again each golden that differs, in its place"},
              {"--diff", "FOLDER",
               "Write each failure's pictures there; or name a .png for the worst differences"},
              {"--html", "FILE", "Write a page of expected, actual and differing pixels"},
              {"--junit", "FILE", "Write the findings as JUnit XML"},
              {"--json", "", "Print the findings as one JSON object"}};
  takeList(options, "SCENE", "", "A scene file. After --against, further goldens too");
  takeList(options, "--backend", "LIST",
           "Backends or devices, as in cpu:0,vulkan; every device if not given");
  return {"verify",
          "Check each device against the reference, or against golden pictures",
          options,
          runVerify,
          {"SCENE", "--backend", "--precision", "--preset", "--size", "--against", "--tolerance", "--update",
           "--html", "--junit"},
          {"--preset swallow --size 320x240 --backend cpu", "--against goldens --html verify.html"}};
}

}  // namespace lyapunov
