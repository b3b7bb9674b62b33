#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/render/device_info.hpp"
#include "engine/values/field.hpp"
#include "engine/values/image.hpp"

namespace lyapunov::explorer {

/// Times one view on each device in turn, and finds where two devices' fields differ.
class Comparison {
 public:
  struct Row {
    DeviceInfo device;
    std::shared_ptr<const Field> field;  ///< Null until the device has finished, and if it failed.
    double mis = 0;
    double seconds = 0;
    std::string problem;
  };

  struct Difference {
    double identicalShare = 1;
    /// Grey where the exponents agree, amber where their colours are at most a level apart, and red
    /// elsewhere.
    Image image;
  };

  Comparison(Crews& crews, Mailbox& mailbox) : crews_(crews), mailbox_(mailbox) {}

  void start(const Scene& scene, bool cycleExit, const std::vector<DeviceInfo>& devices);
  void cancel();
  bool running() const { return running_; }
  bool busy() const { return running_ || differences_.busy(); }
  const std::vector<Row>& rows() const { return rows_; }
  /// What the rows are of.
  const Scene& scene() const { return scene_; }
  bool cycleExit() const { return cycleExit_; }

  /// Between two rows' fields. It is null until both are in and it has been worked out, in the background.
  std::shared_ptr<const Difference> difference(std::size_t first, std::size_t second);

 private:
  using FieldPair = std::pair<std::shared_ptr<const Field>, std::shared_ptr<const Field>>;

  Row time(const Job& job, const DeviceInfo& device, const std::stop_token& stop);

  Crews& crews_;
  Mailbox& mailbox_;
  Scene scene_;
  bool cycleExit_ = true;
  std::vector<Row> rows_;
  bool running_ = false;
  FieldPair compared_;
  std::shared_ptr<const Difference> difference_;
  Worker timings_;
  Worker differences_;
};

}  // namespace lyapunov::explorer
