#include "app/explorer/model/scoreboard.hpp"

#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/scores/suite.hpp"

namespace lyapunov::explorer {

void Scoreboard::start(std::vector<DeviceInfo> devices, std::optional<int> rounds) {
  std::erase_if(devices, std::not_fn(isInSuite));
  rows_.clear();
  problems_.clear();
  chart_.reset();
  running_ = true;
  done_ = 0;
  worker_.submit([this, devices, rounds](const std::stop_token& stop) {
    const auto turns = static_cast<double>(2 * devices.size());
    int turn = 0;
    // Each step of the bar draws the window, which takes time from what is being timed.
    const auto progress = [&, shown = 0.0](double done) mutable {
      const double all = (turn + done) / turns;
      if (all - shown >= 0.25 / turns) mailbox_.post([this, now = shown = all] { done_ = now; }, stop);
    };
    const RenderOptions options{.stop = stop, .progress = progress};
    for (const DeviceInfo& device : devices) {
      for (const Precision precision : {Precision::F64, Precision::F32}) {
        if (precision == Precision::F32 || device.hasF64) time(device, precision, rounds, options);
        ++turn;
      }
    }
    mailbox_.post([this] { running_ = false; }, stop);
  });
}

void Scoreboard::cancel() {
  worker_.cancel();
  running_ = false;
}

void Scoreboard::time(const DeviceInfo& device, Precision precision, std::optional<int> rounds,
                      const RenderOptions& options) {
  const std::string who = fmt::format("{} in {}", device.id(), nameOf(precision));
  try {
    const Crew crew = crews_.get(device.id(), precision);
    const auto add = [this, who,
                      rows = runSuite({crew.devices.front(), precision, crew.threads}, rounds, options)] {
      for (const SpeedRow& row : rows) {
        rows_.push_back(row);
        if (row.failed) problems_.push_back(fmt::format("{} failed {}: {}", who, row.work, row.fault));
      }
      chart_.reset();
    };
    mailbox_.post(add, options.stop);
  } catch (const std::exception& error) {
    if (options.stop.stop_requested()) throw interruption();
    mailbox_.post([this, line = who + ": " + plainMessage(error)] { problems_.push_back(line); },
                  options.stop);
  }
}

const SpeedChart& Scoreboard::chart() {
  if (!chart_) {
    std::vector<BenchRun> runs = builtInRuns();
    runs.insert(runs.begin(), {.suite = suiteVersion, .rows = rows_});
    chart_ = speedChart(runs);
  }
  return *chart_;
}

}  // namespace lyapunov::explorer
