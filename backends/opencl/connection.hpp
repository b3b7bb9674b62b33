#pragma once

#include <memory>
#include <mutex>

#include "backends/kernel_cache.hpp"
#include "backends/opencl/api.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/render/device_clock.hpp"

namespace lyapunov::opencl {

struct BuiltProgram {
  cl::Program program;
  int lanes = 1;
};

/// An opened device and its built kernels, which its workers share.
class Connection {
 public:
  Connection(const cl::Device& device, bool gpu);

  const cl::Device& device() const { return device_; }
  const cl::Context& context() const { return context_; }
  std::shared_ptr<const BuiltProgram> built(const Program& program);
  /// Hold it while a kernel runs. PoCL 5 aborts if two queues launch one kernel at once, and a driver on the
  /// processor gains nothing by it. For a GPU it locks nothing.
  std::unique_lock<std::mutex> launchTurn() {
    return gpu_ ? std::unique_lock<std::mutex>() : std::unique_lock(launching_);
  }
  DeviceClock& clock() { return clock_; }

 private:
  cl::Device device_;
  bool gpu_;
  cl::Context context_;
  DeviceClock clock_{1e-9, 64};
  std::mutex launching_;
  KernelCache<BuiltProgram> kernels_;
};

}  // namespace lyapunov::opencl
