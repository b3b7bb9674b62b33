#include "app/cli/bench_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/scores/standings.hpp"

namespace lyapunov {
namespace {

std::string runName(const BenchRun& run) { return run.name.empty() ? "this run" : run.name; }

TextTable runsTable(std::span<const BenchRun> runs, std::vector<Standing> standings) {
  TextTable table{.columns = {{"run"}, {"date"}, {"lyapunov"}, {"system"}, {"device"}, {"driver"}}};
  std::ranges::stable_sort(
      standings, {}, [](const Standing& standing) { return std::pair(standing.run, standing.first().id); });
  for (const Standing& standing : standings) {
    const BenchRun& run = runs[standing.run];
    const std::vector<std::string> row{runName(run),        run.date.substr(0, run.date.find('T')),
                                       run.version,         run.system,
                                       standing.first().id, standing.first().driver};
    if (table.rows.empty() || table.rows.back() != row) table.rows.push_back(row);
  }
  return table;
}

TextTable scoresTable(std::span<const BenchRun> runs, const std::vector<Standing>& standings) {
  const bool ofSuite = runs.front().suite > 0;
  TextTable table{.columns = {{ofSuite ? "precision" : "case"},
                              {"run"},
                              {"device"},
                              {"name"},
                              {"threads", true},
                              {ofSuite ? "score" : "mis", true},
                              {"spread", true},
                              {"of floor", true}}};
  for (const SpeedRow& row : standings.front().rows)
    table.columns.push_back({ofSuite ? row.work : "size", true});
  table.columns.push_back({""});
  for (const Standing& standing : standings) {
    const SpeedRow& first = standing.first();
    auto& cells = table.rows.emplace_back(std::vector{standing.contest, runName(runs[standing.run]), first.id,
                                                      fmt::format("{:.40}", first.device),
                                                      std::to_string(first.threads)});
    cells.push_back(standing.score ? speedText(*standing.score) : "FAILED");
    cells.push_back(spreadText(standing.spread));
    cells.push_back(standing.score && standing.floor ? percentText(*standing.score / *standing.floor) : "-");
    for (const SpeedRow& row : standing.rows)
      cells.push_back(!ofSuite ? row.size : row.failed ? "FAILED" : speedText(row.mis.median));
    cells.emplace_back(standing.isNoisy() ? "noisy" : "");
  }
  if (runs.size() > 1) return table;
  table.columns.erase(table.columns.begin() + 1);
  for (auto& cells : table.rows) cells.erase(cells.begin() + 1);
  return table;
}

}  // namespace

Json suiteRow(const SuiteRow& row) {
  const auto timed = [&](const Json& value) { return row.failed ? Json() : value; };
  const Measured floor = row.floorMis.value_or(Measured());
  return {{"id", row.id},
          {"backend", row.backend},
          {"device", row.device},
          {"driver", row.driver},
          {"precision", row.precision},
          {"threads", row.threads},
          {"workload", row.work},
          {"size", row.size},
          {"part", row.part},
          {"orbits", row.orbits},
          {"iterations", row.iterations},
          {"failed", row.failed},
          {"fault", row.fault},
          {"mis", timed(row.mis.median)},
          {"mis_spread", timed(row.mis.spread)},
          {"floor_mis", timed(floor.median)},
          {"floor_mis_spread", timed(floor.spread)},
          {"floor_share", row.failed ? Json() : Json(row.mis.median / floor.median)},
          {"busy", timed(row.busy.value_or(0))},
          {"runs", timed({{"seconds", row.seconds}, {"floor_mis", row.floorRuns}})}};
}

std::vector<Json> scoreRows(std::span<const BenchRun> runs) {
  std::vector<Json> rows;
  for (const Standing& standing : standingsOf(runs)) {
    const SpeedRow& first = standing.first();
    const BenchRun& run = runs[standing.run];
    Json& row = rows.emplace_back(Json{{"id", first.id},
                                       {"device", first.device},
                                       {"driver", first.driver},
                                       {"precision", first.precision},
                                       {"threads", first.threads},
                                       {"score", standing.score ? Json(*standing.score) : Json()},
                                       {"spread", standing.spread},
                                       {"floor", standing.floor ? Json(*standing.floor) : Json()},
                                       {"noisy", standing.isNoisy()}});
    if (run.suite == 0) {
      row["scene"] = first.work;
    } else {
      for (const SpeedRow& workload : standing.rows)
        row[workload.work] = workload.failed ? Json() : Json(workload.mis.median);
    }
    if (runs.size() > 1 || !run.name.empty())
      row.update(
          {{"run", runName(run)}, {"date", run.date}, {"system", run.system}, {"version", run.version}});
  }
  return rows;
}

void printScores(std::span<const BenchRun> runs, BenchFormat format) {
  if (format == BenchFormat::Csv) return printRowsAsCsv(scoreRows(runs));
  if (format == BenchFormat::Object) return printJson({{"scores", scoreRows(runs)}});
  const std::vector<Standing> standings = standingsOf(runs);
  printTable(runsTable(runs, standings), format);
  fmt::print("\n");
  printTable(scoresTable(runs, standings), format);
}

void printWorkloads(const std::vector<Json>& rows, BenchFormat format) {
  TextTable table{.columns = {{"device"},
                              {"precision"},
                              {"threads", true},
                              {"workload"},
                              {"size", true},
                              {"part", true},
                              {"mis", true},
                              {"spread", true},
                              {"of floor", true}}};
  for (const Json& row : rows) {
    auto& cells = table.rows.emplace_back(std::vector<std::string>{
        row["id"], row["precision"], row["threads"].dump(), row["workload"], row["size"]});
    if (row["failed"] == true) {
      cells.insert(cells.end(), {"-", "FAILED", "-", "-"});
      continue;
    }
    const double part = row["part"];
    cells.insert(cells.end(),
                 {part == 1 ? "all" : "1/" + speedText(1 / part), speedText(row["mis"].get<double>()),
                  spreadText(row["mis_spread"]), percentText(row["floor_share"])});
  }
  addBaselineColumns(table, rows);
  printTable(table, format);
}

}  // namespace lyapunov
