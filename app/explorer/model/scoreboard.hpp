#pragma once

#include <string>
#include <vector>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/scores/speed_chart.hpp"

namespace lyapunov::explorer {

/// Runs the suite on each device in turn, and charts the scores beside the built-in ones.
class Scoreboard {
 public:
  Scoreboard(Crews& crews, Mailbox& mailbox) : crews_(crews), mailbox_(mailbox) {}

  /// `rounds` is as runSuite takes it.
  void start(std::vector<DeviceInfo> devices, std::optional<int> rounds = {});
  void cancel();
  bool running() const { return running_; }
  double done() const { return done_; }
  /// How many workloads are done.
  std::size_t rows() const { return rows_.size(); }
  /// With the scores that are in so far.
  const SpeedChart& chart();
  /// A line for each device or workload that failed.
  const std::vector<std::string>& problems() const { return problems_; }

 private:
  void time(const DeviceInfo& device, Precision precision, std::optional<int> rounds,
            const RenderOptions& options);

  Crews& crews_;
  Mailbox& mailbox_;
  std::vector<SpeedRow> rows_;
  std::vector<std::string> problems_;
  std::optional<SpeedChart> chart_;
  bool running_ = false;
  double done_ = 0;
  Worker worker_;
};

}  // namespace lyapunov::explorer
