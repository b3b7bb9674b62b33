#include "app/cli/bench_report.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <set>

#include "app/program/command_line.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/base/version.hpp"
#include "engine/platform/machine.hpp"
#include "engine/render/device.hpp"
#include "engine/scores/standings.hpp"

namespace lyapunov {
namespace {

constexpr int barCells = 12;

std::string speedCell(const Json& speed) { return speed.is_null() ? "-" : speedText(speed.get<double>()); }

std::string barOf(double share) {
  constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto length = std::max(1, static_cast<int>(std::lround(share * barCells * 8)));
  std::string bar;
  for (int cell = 0; cell < length / 8; ++cell) bar += "█";
  return bar.append(eighths[length % 8]);
}

std::string textAt(const Json& row, std::string_view key) {
  const Json& value = row.at(std::string(key));
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

/// The columns that tell cases apart, less those that all rows share, which go in `common`.
TextTable caseColumns(const std::vector<Json>& rows, std::vector<std::string>& common) {
  TextTable table{.rows = std::vector<std::vector<std::string>>(rows.size())};
  for (const std::string_view key :
       {"id", "precision", "preset", "map", "pattern", "size", "iterations", "threads"}) {
    if (!rows[0].contains(key)) continue;
    const auto cell = [&](const Json& row) {
      const std::string text = textAt(row, key);
      return text.size() > 20 ? text.substr(0, 19) + "…" : text;
    };
    const auto differs = [&](const Json& row) { return textAt(row, key) != textAt(rows[0], key); };
    if (key != "id" && std::ranges::none_of(rows, differs)) {
      common.push_back(fmt::format("{} {}", key, cell(rows[0])));
      continue;
    }
    table.columns.push_back(
        {key == "id" ? "device" : std::string(key), rows[0][std::string(key)].is_number()});
    for (std::size_t index = 0; index < rows.size(); ++index) table.rows[index].push_back(cell(rows[index]));
  }
  return table;
}

TextTable speedTable(TextTable table, const std::vector<Json>& rows, bool bars) {
  double fastest = 0;
  for (const Json& row : rows)
    fastest = std::max(fastest, row["failed"] == true ? 0 : row["mis"].get<double>());
  for (const char* heading : {"mis", "spread", "effective mis", "floor", "of floor", "x textbook"})
    table.columns.push_back({heading, true});

  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Json& row = rows[index];
    std::vector<std::string>& cells = table.rows[index];
    if (row["failed"] == true) {
      cells.emplace_back("FAILED");
      cells.resize(table.columns.size());
      continue;
    }
    cells.insert(cells.end(), {speedCell(row["mis"]), spreadText(row["mis_spread"]),
                               speedCell(row["effective_mis"]), speedCell(row["floor_mis"]),
                               row["floor_share"].is_null() ? "-" : percentText(row["floor_share"]),
                               speedCell(row["speedup"])});
  }
  addBaselineColumns(table, rows);
  const auto isNoisy = [](const Json& row) {
    return row["failed"] == false && isNoisyTiming(row["mis_spread"], row["busy"]);
  };
  if (std::ranges::any_of(rows, isNoisy)) {
    table.columns.push_back({""});
    for (std::size_t index = 0; index < rows.size(); ++index)
      table.rows[index].emplace_back(isNoisy(rows[index]) ? "noisy" : "");
  }
  if (!bars) return table;
  table.columns.push_back({""});
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Json& row = rows[index];
    table.rows[index].push_back(row["failed"] == true ? "" : barOf(row["mis"].get<double>() / fastest));
  }
  return table;
}

std::string millisecondsText(const Json& seconds) {
  return seconds.is_null() ? "-" : fmt::format("{:.2f} ms", 1e3 * seconds.get<double>());
}

/// Adds a column for each key, less its unit.
TextTable withColumns(TextTable table, const std::vector<Json>& rows, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    std::string heading = key.substr(0, key.rfind('_'));
    std::ranges::replace(heading, '_', ' ');
    table.columns.push_back({heading, true});
    for (std::size_t index = 0; index < rows.size(); ++index)
      table.rows[index].push_back((key.ends_with("_mis") ? speedCell : millisecondsText)(rows[index][key]));
  }
  return table;
}

}  // namespace

std::string percentText(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string spreadText(double spread) { return spread > 0 ? "±" + percentText(spread) : "-"; }

void addBaselineColumns(TextTable& table, const std::vector<Json>& rows) {
  const auto first = std::ranges::find_if(rows, [](const Json& row) { return row.contains("verdict"); });
  if (first == rows.end()) return;
  const bool effective = first->contains("effective_mis_ratio");
  table.columns.insert(
      table.columns.end(),
      {{effective ? "x baseline (effective)" : "x baseline", true}, {"x its floor", true}, {"verdict"}});
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Json& row = rows[index];
    const auto ratio = [&](const char* key) {
      return row.contains(key) ? fmt::format("{:.2f}", row[key].get<double>()) : "-";
    };
    const std::string verdict = row.value("verdict", "-");
    table.rows[index].insert(
        table.rows[index].end(),
        {ratio("mis_ratio") + (effective ? " (" + ratio("effective_mis_ratio") + ")" : ""),
         ratio("floor_ratio"),
         verdict == "slower"  ? "SLOWER"
         : verdict == "noisy" ? "too noisy to tell"
                              : verdict});
  }
}

void printTable(const TextTable& table, BenchFormat format) {
  format == BenchFormat::Markdown ? table.printMarkdown() : table.printAligned();
}

void printCases(const std::vector<Json>& rows, BenchFormat format) {
  std::vector<std::string> common;
  const TextTable cases = caseColumns(rows, common);
  TextTable devices{.columns = {{"device"}, {"name"}, {"driver"}}};
  std::set<std::string> seen;
  for (const Json& row : rows) {
    if (seen.insert(textAt(row, "id")).second)
      devices.rows.push_back({row["id"], row["device"], row["driver"]});
  }
  common.insert(common.begin(), fmt::format("lyapunov {} on {}, {} cores", version(),
                                            devicesNamed("cpu").front()->info().name, availableThreads()));
  fmt::print("{}\n", fmt::join(common, "; "));
  std::vector tables{devices, speedTable(cases, rows, format != BenchFormat::Markdown),
                     withColumns(cases, rows,
                                 {"prepare_cold_seconds", "prepare_cached_seconds", "upload_seconds",
                                  "compute_seconds", "kernel_seconds", "read_seconds"})};
  if (std::ranges::any_of(rows, [](const Json& row) { return !row["new_formula_seconds"].is_null(); }))
    tables.push_back(
        withColumns(cases, rows, {"textbook_mis", "textbook_kernel_mis", "new_formula_seconds"}));
  for (const TextTable& table : tables) {
    fmt::print("\n");
    printTable(table, format);
  }
}

void printRowsAsCsv(const std::vector<Json>& rows) {
  TextTable table{.columns = {{"version"}}};
  for (const Json& row : rows) {
    for (const auto& [key, value] : row.items()) {
      if (key != "runs" && std::ranges::count(table.columns, key, &TextTable::Column::heading) == 0)
        table.columns.push_back({key, !value.is_string()});
    }
  }
  for (Json row : rows) {
    row.emplace("version", version());
    auto& cells = table.rows.emplace_back();
    for (const auto& column : table.columns)
      cells.push_back(row.contains(column.heading) ? textAt(row, column.heading) : "");
  }
  table.printCsv();
}

BenchFormat parseBenchFormat(std::string_view text) {
  const std::string name = lowerCase(text);
  if (name == "table") return BenchFormat::Table;
  if (name == "markdown" || name == "md") return BenchFormat::Markdown;
  if (name == "csv") return BenchFormat::Csv;
  if (name == "json") return BenchFormat::Object;
  throw badInput("--format: '{}' is not a format; use table, markdown, csv or json", text);
}

Json benchRow(const BenchmarkCase& subject, const BenchmarkResult& result) {
  const DeviceInfo& info = subject.device->info();
  const Scene& scene = subject.scene;
  const bool failed = !result.fault.empty();
  const auto timed = [&](std::optional<double> value) { return value && !failed ? Json(*value) : Json(); };
  const auto misOver = [&](std::optional<double> other) {
    return other ? timed(result.mis.median / *other) : Json();
  };
  return {{"id", info.id()},
          {"backend", info.backend},
          {"device", info.name},
          {"driver", info.driver},
          {"precision", nameOf(scene.precision)},
          {"pattern", patternText({scene.pattern, scene.forcing})},
          {"size", sizeText(scene.size)},
          {"iterations", scene.iterations},
          {"threads", subject.threads},
          {"scene", commandLine(scene, usualShell)},
          {"failed", failed},
          {"fault", result.fault},
          {"mis", timed(result.mis.median)},
          {"mis_spread", timed(result.mis.spread)},
          {"effective_mis", timed(result.effectiveMis.median)},
          {"effective_mis_spread", timed(result.effectiveMis.spread)},
          {"floor_mis", timed(result.floorMis)},
          {"floor_share", misOver(result.floorMis)},
          {"textbook_mis", timed(result.textbookMis)},
          {"speedup", misOver(result.textbookMis)},
          {"prepare_cold_seconds", timed(result.coldPrepareSeconds)},
          {"prepare_cached_seconds", timed(result.seconds.prepare)},
          {"upload_seconds", timed(result.seconds.upload)},
          {"compute_seconds", timed(result.seconds.compute)},
          {"kernel_seconds", timed(result.kernelSeconds)},
          {"read_seconds", timed(result.seconds.read)},
          {"total_seconds", timed(result.seconds.total)},
          {"textbook_kernel_mis", timed(result.textbookKernelMis)},
          {"new_formula_seconds", timed(result.newFormulaSeconds)},
          {"floor_mis_spread", failed ? Json() : Json(summarise(result.runs.floorMis).spread)},
          {"busy", timed(result.busy)},
          {"runs", failed ? Json()
                          : Json{{"seconds", result.runs.seconds},
                                 {"effective_seconds", result.runs.effectiveSeconds},
                                 {"floor_mis", result.runs.floorMis}}}};
}

void addChange(Json& row, const SpeedChange& change) {
  row["mis_ratio"] = change.mis;
  if (change.effectiveMis) row["effective_mis_ratio"] = *change.effectiveMis;
  row["slower"] = change.verdict == SpeedChange::Verdict::Slower;
  row["verdict"] = std::array{"ok", "noisy", "slower"}[static_cast<int>(change.verdict)];
  if (change.floor) row["floor_ratio"] = *change.floor;
}

Json benchJson(const std::vector<Json>& rows, int suite) {
  return {{"version", version()},
          {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
          {"system", systemName()},
          {"processor", devicesNamed("cpu").front()->info().name},
          {"cores", availableThreads()},
          {"suite", suite > 0 ? Json(suite) : Json()},
          {"rows", rows}};
}

}  // namespace lyapunov
