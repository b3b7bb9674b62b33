#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/measure/benchmark.hpp"

namespace lyapunov {

/// The speed of one piece of work on one device.
struct SpeedRow {
  std::string id;
  std::string backend;
  std::string device;
  std::string driver;
  std::string precision;
  int threads = 0;
  std::string work;  ///< The name of a workload of the suite, or else the command that renders the scene.
  std::string size;
  bool failed = false;
  std::string fault;
  Measured mis;
  std::optional<Measured> effectiveMis;
  std::optional<Measured> floorMis;
  std::optional<double> busy;  ///< As busyShare gives it. Files of 0.1.1 have none.
  std::string name;            ///< Of the preset or map that was asked for, if any.
};

/// What `bench` measured on one machine. Its text may come from anyone.
struct BenchRun {
  std::string name;  ///< Empty for a run that has just been made.
  std::string version;
  std::string date;
  std::string system;
  int suite = 0;  ///< Its version, or 0 for a run of other cases.
  std::vector<SpeedRow> rows;
};

/// From the JSON that `bench` writes. Throws bad input, whose place is `name`.
BenchRun parseBenchRun(std::string_view text, const std::string& name);
BenchRun readBenchRun(const std::filesystem::path& path);

/// The runs of the suite in assets/results.
std::vector<BenchRun> builtInRuns();

}  // namespace lyapunov
