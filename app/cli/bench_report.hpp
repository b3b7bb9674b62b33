#pragma once

#include <string_view>
#include <vector>

#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "engine/scores/baseline.hpp"

namespace lyapunov {

enum class BenchFormat { Table, Markdown, Csv, Object };

BenchFormat parseBenchFormat(std::string_view text);

/// A row as the JSON output has it. Every other format is made from this.
Json benchRow(const BenchmarkCase& subject, const BenchmarkResult& result);
void addChange(Json& row, const SpeedChange& change);

/// The whole JSON output, with what is known of this machine. `suite` is as a BenchRun has it.
Json benchJson(const std::vector<Json>& rows, int suite);

/// As a table or as Markdown, which is all that these two take.
void printCases(const std::vector<Json>& rows, BenchFormat format);
void printTable(const TextTable& table, BenchFormat format);
void printRowsAsCsv(const std::vector<Json>& rows);

/// If any of the table's rows has a change.
void addBaselineColumns(TextTable& table, const std::vector<Json>& rows);
std::string percentText(double share);
/// A single run has none.
std::string spreadText(double spread);

}  // namespace lyapunov
