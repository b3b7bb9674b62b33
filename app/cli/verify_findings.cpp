#include "app/cli/verify_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "engine/base/version.hpp"

namespace lyapunov {
namespace {

std::string junitCounts(std::span<const Finding> findings) {
  double seconds = 0;
  for (const Finding& finding : findings) seconds += finding.seconds;
  return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", findings.size(),
                     std::ranges::count_if(findings, &Finding::failed), seconds);
}

std::string junitCase(const Finding& finding, const std::string& suite) {
  const std::string name =
      finding.device ? fmt::format("{} {}", finding.deviceId(), nameOf(finding.precision)) : "any device";
  std::string inside;
  if (finding.failed())
    inside = fmt::format(R"(<failure message="{0}">{0}</failure>)", markupText(finding.reason));
  if (finding.outcome == Finding::Outcome::Skipped)
    inside = fmt::format(R"(<skipped message="{}"/>)", markupText(finding.reason));
  if (finding.device) {
    inside += fmt::format("<system-out>{}; {}</system-out>", markupText(finding.device->name),
                          markupText(finding.device->driver));
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n", suite,
                     name, finding.seconds, inside);
}

}  // namespace

std::string_view Finding::outcomeName() const {
  return std::array{"pass", "fail", "skipped", "updated"}[static_cast<int>(outcome)];
}

std::string Finding::verdictText() const {
  if (!reason.empty()) return fmt::format("{}: {}", outcomeName(), reason);
  return fmt::format("{}{}", outcomeName(), steady ? ", within rounding" : "");
}

void failIfAllSkipped(std::vector<Finding>& findings) {
  if (std::ranges::count(findings, Finding::Outcome::Skipped, &Finding::outcome) < std::ssize(findings))
    return;
  findings.push_back({.subject = findings.front().subject,
                      .outcome = Finding::Outcome::Fail,
                      .reason = "no device could be compared"});
}

std::string shareText(std::optional<double> share) {
  return share ? fmt::format("{:.2f}%", std::floor(*share * 1e4) / 100) : "-";
}

void printFindings(const std::vector<Finding>& findings) {
  const bool golden = findings.front().subject.golden.has_value();
  TextTable table{.columns = {{"device"}, {"name"}, {"precision"}}};
  if (golden) {
    table.columns.insert(table.columns.begin(), {"file"});
    table.columns.push_back({"largest difference", true});
  } else {
    table.columns.insert(table.columns.end(), {{"largest error", true}, {"mean error", true}});
  }
  table.columns.insert(table.columns.end(), {{golden ? "identical" : "same as cpu:0", true}, {"verdict"}});
  for (const Finding& finding : findings) {
    std::vector<std::string> row{finding.deviceId()};
    if (finding.device)
      row.insert(row.end(),
                 {fmt::format("{:.32}", finding.device->name), std::string(nameOf(finding.precision))});
    if (const auto& file = finding.subject.golden) {
      const auto& scene = finding.subject.sceneFile;
      row.insert(row.begin(),
                 scene && scene != file ? fmt::format("{} (scene from {})", *file, *scene) : *file);
    }
    if (finding.largestLevels) row.push_back(fmt::format("{} levels", *finding.largestLevels));
    if (finding.verdict && finding.verdict->settledPixels > 0) {
      row.insert(row.end(), {fmt::format("{:.1e} bit", finding.verdict->largestError),
                             fmt::format("{:.1e} bit", finding.verdict->meanError)});
    }
    row.resize(table.columns.size() - 2, "-");
    row.insert(row.end(), {shareText(finding.identical), finding.verdictText()});
    table.rows.push_back(row);
  }
  table.printAligned();
}

void printFindingsJson(const std::vector<Finding>& findings) {
  Json json{{"version", version()},
            {"passed", std::ranges::none_of(findings, &Finding::failed)},
            {"rows", Json::array()}};
  for (const Finding& finding : findings) {
    const auto ofDevice = [&](std::string_view text) { return finding.device ? Json(text) : Json(); };
    const DeviceInfo device = finding.device.value_or(DeviceInfo());
    Json row{{"id", ofDevice(device.id())},       {"device", ofDevice(device.name)},
             {"driver", ofDevice(device.driver)}, {"precision", ofDevice(nameOf(finding.precision))},
             {"verdict", finding.outcomeName()},  {"reason", finding.reason}};
    if (finding.subject.golden) row["file"] = *finding.subject.golden;
    if (finding.subject.sceneFile) row["scene_file"] = *finding.subject.sceneFile;
    if (finding.identical) row["identical"] = *finding.identical;
    if (finding.steady) row["steady"] = *finding.steady;
    if (finding.largestLevels) row["largest_levels"] = *finding.largestLevels;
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

std::string junitXml(const std::vector<Finding>& findings) {
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lyapunov verify\" {}>\n",
                  junitCounts(findings));
  for (auto first = findings.begin(); first != findings.end();) {
    const std::span suite(first, std::find_if(first, findings.end(), [&](const Finding& finding) {
                            return finding.subject.golden != first->subject.golden;
                          }));
    const std::string name = markupText(first->subject.golden.value_or("the reference"));
    xml += fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n", name, junitCounts(suite),
                       std::ranges::count(suite, Finding::Outcome::Skipped, &Finding::outcome));
    for (const Finding& finding : suite) xml += junitCase(finding, name);
    xml += "  </testsuite>\n";
    first += std::ssize(suite);
  }
  return xml + "</testsuites>\n";
}

}  // namespace lyapunov
