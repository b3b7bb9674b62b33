#include "app/cli/verify_goldens.hpp"

#include <algorithm>
#include <cmath>

#include "app/program/progress_bar.hpp"
#include "app/program/render_options.hpp"
#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/io/open.hpp"
#include "engine/measure/probe.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/render/device.hpp"
#include "engine/render/picture.hpp"

namespace lyapunov {
namespace {

/// Two fields of this many samples, 16,384 a side, take 2 GB.
constexpr std::int64_t mostVerifiedSamples = std::int64_t{1} << 28;

PictureTolerance pictureTolerance(const Arguments& arguments) {
  PictureTolerance tolerance;
  for (const std::string_view text : arguments.all("--tolerance")) {
    const bool percent = text.ends_with('%');
    const double number = parseNumber("--tolerance", text.substr(0, text.size() - (percent ? 1 : 0)));
    if (number < 0 || number >= (percent ? 100 : 255) || (!percent && number != std::floor(number))) {
      throw badInput(
          "--tolerance: {} is out of range; use whole colour levels below 255, as in 2, or a share of "
          "the pixels below 100%, as in 0.5%",
          text);
    }
    if (percent) tolerance.share = number / 100;
    if (!percent) tolerance.levels = static_cast<int>(number);
  }
  return tolerance;
}

/// Devices that draw the same picture share a rendition.
void record(GoldenResult result, Finding& finding, std::vector<Rendition>& renditions) {
  finding.identical = result.identicalShare;
  finding.steady = result.steadyShare;
  finding.largestLevels = result.difference.largestLevels;
  finding.reason = result.fault;
  const bool rejected = !result.fault.empty();
  const auto same = std::ranges::find_if(renditions, [&](const Rendition& known) {
    return known.rejected == rejected && known.actual == result.actual;
  });
  if (same != renditions.end()) return same->devices.push_back(finding.deviceId());
  renditions.push_back({{finding.deviceId()},
                        std::move(result.actual),
                        std::move(result.difference.picture),
                        result.difference.differingPixels,
                        rejected});
}

}  // namespace

void requireVerifiable(const Scene& scene) {
  refuseFlatStart(scene);
  if (scene.fieldSize().pixels() > mostVerifiedSamples)
    throw badInput("--size: verify holds whole fields in memory, and takes up to 16384x16384 samples");
}

Finding findingOn(const Device& device, const VerifySubject& subject, Precision precision,
                  const std::stop_token& stop, const std::function<void(Finding&)>& examine) {
  Finding finding{subject, device.info(), precision};
  if (precision == Precision::F64 && !device.info().hasF64) {
    finding.outcome = Finding::Outcome::Skipped;
    finding.reason = "it has no f64";
    return finding;
  }
  const Stopwatch watch;
  try {
    examine(finding);
    if (finding.outcome == Finding::Outcome::Pass && !finding.reason.empty())
      finding.outcome = Finding::Outcome::Fail;
  } catch (const std::exception& problem) {
    if (stop.stop_requested()) throw interruption();
    finding.outcome = Finding::Outcome::Fail;
    finding.reason = endingOf(problem).message;
  }
  finding.seconds = watch.seconds();
  return finding;
}

GoldenChecker::GoldenChecker(const Invocation& invocation, Devices devices, VerifyReports& reports)
    : invocation_(invocation),
      devices_(std::move(devices)),
      reports_(reports),
      threads_(resolveThreads(invocation.arguments)),
      cycleExit_(!invocation.arguments.has("--no-cycle-exit")),
      tolerance_(pictureTolerance(invocation.arguments)) {}

GoldenChecker::Results GoldenChecker::compare(const VerifySubject& subject, const Scene& scene) const {
  Golden golden(subject.golden.value_or(""), scene, cycleExit_);
  Results results{.expected = golden.picture()};
  for (const auto& device : devices_) {
    results.findings.push_back(
        findingOn(*device, subject, scene.precision, invocation_.stop, [&](Finding& finding) {
          ProgressBar bar;
          const RenderOptions options = bar.renderOptions(invocation_.stop);
          const Crew crew{{device}, threads_};
          record(fusesFma(*device, scene.precision)
                     ? golden.compare(crew, tolerance_, options)
                     : golden.compareWithinRounding(crew, chooseCrew("cpu", scene.precision, threads_),
                                                    tolerance_, options),
                 finding, results.renditions);
        }));
  }
  return results;
}

std::shared_ptr<Device> GoldenChecker::deviceForGoldens(Precision precision) const {
  const auto fusing = std::ranges::find_if(devices_, [&](const auto& device) {
    return (precision == Precision::F32 || device->info().hasF64) && fusesFma(*device, precision);
  });
  if (fusing != devices_.end()) return *fusing;
  throw failure(
      "--update: none of these devices fuses fma in {}, so others would fail its goldens; use one that does",
      nameOf(precision));
}

GoldenChecker::Results GoldenChecker::update(const VerifySubject& subject, const Scene& scene) const {
  const std::array<std::filesystem::path, 1> path{subject.golden.value_or("")};
  // A user's own scene file is never rewritten, and the next check would read the old scene from it.
  const std::filesystem::path beside = std::filesystem::path(path[0]).replace_extension(".toml");
  if (!carriesScene(path[0]) && subject.sceneFile == beside.string() &&
      resolveScene(invocation_.arguments, subject.sceneFile) != resolveScene({}, subject.sceneFile)) {
    throw badInput("--update: {} cannot hold the changed scene; make that change in {}", path[0].string(),
                   beside.string());
  }
  const Crew crew{{deviceForGoldens(scene.precision)}, threads_};
  Results results;
  const auto renew = [&](Finding& finding) {
    ProgressBar bar;
    const RenderOptions options = bar.renderOptions(invocation_.stop);
    OutputOptions kept;
    std::optional<Golden> old;
    if (std::error_code absent; !std::filesystem::exists(path[0], absent)) {
      finding.reason = "it is new";
    } else {
      if (hasOwnScene(path[0].string())) kept = readCarriedScene(path[0]).options;
      try {
        old.emplace(path[0], scene, cycleExit_);
      } catch (const Error& error) {
        // What cannot be read may be no golden at all, as a curve's archive is not.
        if (error.parts().setting != "against") throw;
        finding.reason = "its size, or what it shows, has changed";
      }
    }
    if (old) {
      results.expected = old->picture();
      record(old->compare(crew, tolerance_, options), finding, results.renditions);
      if (finding.reason.empty() && hasOwnScene(path[0].string()) && openScene(path[0]).scene != scene)
        finding.reason = "its scene has changed";
    }
    if (finding.reason.empty()) return;
    // A PNG rounds the least resolution, 1, down a little.
    if (kept.dpi) kept.dpi = std::max(1.0, *kept.dpi);
    Outputs outputs(path, scene, kept);
    renderPicture(scene, makeJob(scene, cycleExit_), crew, std::array<Sink*, 1>{&outputs}, options);
    outputs.finish(invocation_.stop);
    finding.outcome = Finding::Outcome::Updated;
    if (!old)
      results.renditions.push_back({{finding.deviceId()}, Golden(path[0], scene).picture(), {}, 0, true});
  };
  results.findings = {findingOn(*crew.devices.front(), subject, scene.precision, invocation_.stop, renew)};
  return results;
}

std::vector<Finding> GoldenChecker::check(const VerifySubject& subject) {
  Results results;
  try {
    if (!subject.problem.empty()) throw failure("{}", subject.problem);
    const Scene scene = surveyed(invocation_, resolveScene(invocation_.arguments, subject.sceneFile));
    requireVerifiable(scene);
    results = invocation_.arguments.has("--update") ? update(subject, scene) : compare(subject, scene);
  } catch (const Error& problem) {
    if (!subject.inFolder || invocation_.stop.stop_requested()) throw;
    results.findings = {
        {.subject = subject, .outcome = Finding::Outcome::Fail, .reason = endingOf(problem).message}};
  }
  failIfAllSkipped(results.findings);
  reports_.add(results.findings, results.expected, results.renditions);
  return results.findings;
}

}  // namespace lyapunov
