#pragma once

#include <map>
#include <mutex>

#include "backends/opencl/api.hpp"
#include "engine/render/device_clock.hpp"
#include "engine/render/launch.hpp"

namespace lyapunov::opencl {

struct BuiltProgram {
  cl::Program program;
  int lanes = 1;
};

/// An opened device and its built kernels, which its workers share.
class Session {
 public:
  Session(const cl::Device& device, bool gpu);

  const cl::Device& device() const { return device_; }
  const cl::Context& context() const { return context_; }
  BuiltProgram built(const Program& program);
  DeviceClock& clock() { return clock_; }

 private:
  cl::Device device_;
  bool gpu_;
  cl::Context context_;
  DeviceClock clock_{1e-9, 64};
  std::mutex mutex_;
  std::map<Program, BuiltProgram> programs_;
};

}  // namespace lyapunov::opencl
