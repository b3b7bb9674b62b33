#pragma once

#include <functional>

#include "app/cli/verify_reports.hpp"
#include "app/program/program.hpp"
#include "engine/measure/golden.hpp"

namespace lyapunov {

/// Throws bad input if the scene is too large to verify.
void requireVerifiable(const Scene& scene);

/// Times `examine`, which fills in a finding on a device that has the precision. A reason or an error fails
/// it.
Finding findingOn(const Device& device, const VerifySubject& subject, Precision precision,
                  const std::stop_token& stop, const std::function<void(Finding&)>& examine);

/// Holds the devices to goldens, or with --update draws again those that have changed.
class GoldenChecker {
 public:
  GoldenChecker(const Invocation& invocation, Devices devices, VerifyReports& reports);

  /// There is at least one finding, and one that is not skipped.
  std::vector<Finding> check(const VerifySubject& subject);

 private:
  struct Results {
    std::vector<Finding> findings;
    Image expected;
    std::vector<Rendition> renditions;
  };

  Results compare(const VerifySubject& subject, const Scene& scene) const;
  Results update(const VerifySubject& subject, const Scene& scene) const;
  std::shared_ptr<Device> deviceForGoldens(Precision precision) const;

  const Invocation& invocation_;
  Devices devices_;
  VerifyReports& reports_;
  int threads_;
  bool cycleExit_;
  PictureTolerance tolerance_;
};

}  // namespace lyapunov
