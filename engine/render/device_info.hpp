#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace lyapunov {

struct DeviceInfo {
  /// In order of rank within a backend. `Software` is a driver that runs on the processor.
  enum class Kind { DiscreteGpu, IntegratedGpu, Processor, Software };

  std::string backend;
  int index = 0;  ///< Among the backend's devices, best first.
  std::string name;
  std::string driver;
  Kind kind = Kind::Processor;
  bool hasF64 = true;
  /// The same for one piece of hardware under every backend. Empty if the driver does not say.
  std::string uuid;
  std::vector<std::pair<std::string, std::int64_t>> limits;
  std::string lack;  ///< If not empty, what keeps it from running the kernels.

  bool isGpu() const { return kind == Kind::DiscreteGpu || kind == Kind::IntegratedGpu; }
  /// As --backend takes it, such as `vulkan:1`.
  std::string id() const { return backend + ":" + std::to_string(index); }
};

}  // namespace lyapunov
