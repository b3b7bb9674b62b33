#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/verify_subjects.hpp"
#include "engine/measure/judge.hpp"
#include "engine/render/device_info.hpp"

namespace lyapunov {

/// What `verify` found of one subject on one device.
struct Finding {
  enum class Outcome { Pass, Fail, Skipped, Updated };

  VerifySubject subject;
  std::optional<DeviceInfo> device;  ///< None where the subject itself is at fault.
  Precision precision = Precision::F64;
  Outcome outcome = Outcome::Pass;
  std::string reason;
  std::optional<Verdict> verdict;
  /// To the golden if there is one, and else to the processor's field.
  std::optional<double> identical;
  std::optional<double> steady;  ///< The share of pixels that rounding does not move, where that was needed.
  std::optional<int> largestLevels;
  double seconds = 0;

  bool failed() const { return outcome == Outcome::Fail; }
  std::string_view outcomeName() const;
  /// The outcome with its reason.
  std::string verdictText() const;
  std::string deviceId() const { return device ? device->id() : "-"; }
};

/// Adds a failure to one subject's findings if no device was compared.
void failIfAllSkipped(std::vector<Finding>& findings);

/// Rounded down, so that only the whole shows as 100%.
std::string shareText(std::optional<double> share);

void printFindings(const std::vector<Finding>& findings);
void printFindingsJson(const std::vector<Finding>& findings);
/// A test suite for each subject, and a test case for each finding.
std::string junitXml(const std::vector<Finding>& findings);

}  // namespace lyapunov
