#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "app/cli/json.hpp"
#include "engine/measure/benchmark.hpp"

namespace lyapunov {

enum class BenchFormat { Table, Markdown, Csv, Object };

BenchFormat parseBenchFormat(std::string_view text);

/// A row as the JSON output has it. Every other format is made from this.
Json benchRow(const BenchmarkCase& subject, const BenchmarkResult& result);

void printBench(const std::vector<Json>& rows, BenchFormat format);

/// The rows of an earlier run's JSON.
class BenchBaseline {
 public:
  /// Throws bad input.
  BenchBaseline(const std::filesystem::path& path, double tolerance);

  /// Adds the ratios, and whether the row is `slower`, if the baseline timed the same case on the same
  /// device.
  void compare(Json& row) const;

 private:
  std::vector<Json> rows_;
  double tolerance_;
};

}  // namespace lyapunov
