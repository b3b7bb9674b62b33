#pragma once

#include <memory>
#include <vector>

#include "engine/numerics/job.hpp"

namespace lyapunov {

class Device;
using Devices = std::vector<std::shared_ptr<Device>>;

/// Devices that are slow to start, and so are called on only when a render turns out to be long.
class Reserve {
 public:
  virtual ~Reserve() = default;

  /// Begins to start them in the background, unless there is nothing more to try yet for a job like this one.
  virtual void summon(const Job& job) = 0;
  /// Whether that is still going on.
  virtual bool starting() const { return false; }
  /// Whether it has only just begun. What takes longer than a start is a build, which one core does.
  virtual bool wantsCores() const { return false; }
  /// Those that have started and give the crew's own bits for the job. It never waits.
  virtual Devices ready(const Job& job) = 0;
};

/// Who renders. Keep one from render to render, since devices hold their kernels and buffers. Copies share
/// the devices, and several renders may use them at once.
struct Crew {
  Devices devices;
  int threads = 0;  ///< For computing and for sinks. 0 means every core.
  std::shared_ptr<Reserve> reserve;
};

}  // namespace lyapunov
