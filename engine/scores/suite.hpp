#pragma once

#include <span>

#include "engine/scores/bench_run.hpp"

namespace lyapunov {

/// Any change to a workload, or to how it is timed, makes a new version.
inline constexpr int suiteVersion = 1;
/// The whole of a workload is a square picture of this side.
inline constexpr int suiteSide = 4096;

struct Workload {
  std::string_view name;
  std::string_view settings;  ///< As a scene file has them. It leans on no preset, since those may change.
  bool makesPng = false;      ///< It is timed up to the file's last byte, and not only while it computes.
};

std::span<const Workload> suiteWorkloads();

/// Whether the suite takes the device unless it is told which: all but the processor's lesser instruction
/// sets.
inline bool isInSuite(const DeviceInfo& device) {
  return device.kind != DeviceInfo::Kind::Processor || device.index == 0;
}

/// The side of the part that suits a device, which is the last that it times.
int partSide(const std::function<double(int side)>& secondsAt);

struct SuiteRow : SpeedRow {
  int iterations = 0;
  std::int64_t orbits = 0;  ///< One for each pixel, or as many as a volume's rays took.
  double part = 0;          ///< Of the whole workload's pixels, spread over the same view.
  std::vector<double> seconds;
  std::vector<double> floorRuns;
};

struct SuiteEntrant {
  std::shared_ptr<Device> device;
  Precision precision = Precision::F64;
  int threads = 0;

  bool operator==(const SuiteEntrant&) const = default;
};

/// Times each workload at a size that takes the device some hundredths of a second. One whose picture is
/// wrong has failed, and is not timed. With no count of rounds it does as many as fit in a few seconds.
std::vector<SuiteRow> runSuite(const SuiteEntrant& entrant, std::optional<int> rounds,
                               const RenderOptions& options);

}  // namespace lyapunov
