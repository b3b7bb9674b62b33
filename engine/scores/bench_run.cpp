#include "engine/scores/bench_run.hpp"

#include <nlohmann/json.hpp>

#include "engine/base/embedded.hpp"
#include "engine/base/printable.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {

namespace embedded {
std::span<const EmbeddedFile> benchResults();
}

namespace {

constexpr std::size_t mostRunBytes = std::size_t{8} << 20;
/// No device is outside these, and ratios of speeds within them stay finite.
constexpr double leastMis = 1e-12;
constexpr double mostMis = 1e15;

/// A JSON object, whose errors name the key.
class RunObject {
 public:
  RunObject(const nlohmann::json& object, std::string place) : object_(object), place_(std::move(place)) {}

  bool has(const std::string& key) const { return object_.contains(key) && !object_[key].is_null(); }

  const nlohmann::json& at(const std::string& key, bool (nlohmann::json::*isOfKind)() const,
                           std::string_view kind) const {
    if (has(key) && (object_[key].*isOfKind)()) return object_[key];
    throw badInput("{}\"{}\" is {}", place_, key, has(key) ? fmt::format("not {}", kind) : "missing");
  }

  std::string text(const std::string& key) const {
    return printable(at(key, &nlohmann::json::is_string, "text").get<std::string>());
  }
  std::string textOrNone(const std::string& key) const { return has(key) ? text(key) : ""; }

  double number(const std::string& key, double least, double most) const {
    const auto value = at(key, &nlohmann::json::is_number, "a number").get<double>();
    if (value < least || value > most)
      throw badInput("{}\"{}\" is {}, which is out of range", place_, key, value);
    return value;
  }

  int count(const std::string& key) const {
    constexpr int most = 1'000'000;
    return static_cast<int>(number(key, 1, most));
  }

  Measured speed(const std::string& key) const {
    return {number(key, leastMis, mostMis), has(key + "_spread") ? number(key + "_spread", 0, mostMis) : 0};
  }

 private:
  const nlohmann::json& object_;
  std::string place_;
};

/// As Windows has it, which a POSIX shell takes too. Only a palette's table has quotes of its own.
std::string doubleQuoted(std::string command) {
  if (command.find('"') <= command.find('\'')) return command;
  constexpr std::string_view innerQuote = R"('\'')";
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (command.compare(at, innerQuote.size(), innerQuote) == 0) {
      command.erase(at + 1, innerQuote.size() - 1);
    } else if (command[at] == '"' || command[at] == '\'') {
      command[at] = command[at] == '"' ? '\'' : '"';
    }
  }
  return command;
}

/// 0.1.1 left out the default count, and a colour range, which changes no timing.
std::string timedScene(std::string command) {
  command += ' ';
  for (const std::string_view words : {" --iterations 2000 ", " --range "}) {
    if (const std::size_t at = command.find(words); at != std::string::npos)
      command.erase(at, command.find(' ', command.find(' ', at + 1) + 1) - at);
  }
  return std::string(trimmed(command));
}

SpeedRow speedRowOf(const RunObject& object, bool ofSuite) {
  SpeedRow row{.id = object.text("id"),
               .backend = object.text("backend"),
               .device = object.text("device"),
               .driver = object.textOrNone("driver"),
               .precision = object.text("precision"),
               .threads = object.count("threads"),
               .work = ofSuite ? object.text("workload") : timedScene(doubleQuoted(object.text("scene"))),
               .size = object.textOrNone("size"),
               .failed = object.at("failed", &nlohmann::json::is_boolean, "true or false").get<bool>(),
               .fault = object.textOrNone("fault"),
               .name = std::string(trimmed(object.textOrNone("preset") + " " + object.textOrNone("map")))};
  if (row.failed) return row;
  row.mis = object.speed("mis");
  if (object.has("effective_mis")) row.effectiveMis = object.speed("effective_mis");
  if (object.has("floor_mis")) row.floorMis = object.speed("floor_mis");
  if (object.has("busy")) row.busy = object.number("busy", 0, 1);
  return row;
}

BenchRun benchRunOf(const nlohmann::json& json, const std::string& name) {
  const RunObject top(json, "");
  BenchRun run{name, top.textOrNone("version"), top.textOrNone("date"), top.textOrNone("system"),
               top.has("suite") ? top.count("suite") : 0};
  for (const nlohmann::json& row : top.at("rows", &nlohmann::json::is_array, "a list"))
    run.rows.push_back(speedRowOf({row, fmt::format("in row {}, ", run.rows.size() + 1)}, run.suite > 0));
  if (run.rows.empty()) throw badInput("it has no rows");
  return run;
}

}  // namespace

BenchRun parseBenchRun(std::string_view text, const std::string& name) {
  std::string cause;
  try {
    return benchRunOf(nlohmann::json::parse(text), printable(name));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();  // It begins with the exception's name, in brackets.
    cause = fmt::format("{:.200}", message.substr(message.find(' ') + 1));
  } catch (const Error& error) {
    cause = messageOf(error);
  }
  throw badInput("{} is not the output of bench --json, or is cut short: {}", name, cause);
}

BenchRun readBenchRun(const std::filesystem::path& path) {
  return parseBenchRun(readTextFile(path, mostRunBytes), path.string());
}

std::vector<BenchRun> builtInRuns() {
  std::vector<BenchRun> runs;
  for (const EmbeddedFile& file : embedded::benchResults())
    runs.emplace_back(parseBenchRun(file.bytes, std::string(file.name))).name = "built-in";
  return runs;
}

}  // namespace lyapunov
