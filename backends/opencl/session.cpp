#include "backends/opencl/session.hpp"

#include <algorithm>

#include "backends/gpu_lanes.hpp"
#include "backends/opencl/source.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::opencl {

Session::Session(const cl::Device& device, bool gpu) : device_(device), gpu_(gpu), context_(device) {}

BuiltProgram Session::built(const Program& program) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = programs_.find(program); found != programs_.end()) return found->second;

  // A driver on the processor does not vectorise across work items that loop, so the kernel does it.
  const int lanes = gpu_ ? gpuLanes(program) : STRIP;
  const cl::Program compiled(context_, sourceOf(program, lanes));
  try {
    compiled.build({device_}, "-cl-std=CL1.2 -w");
  } catch (const cl::BuildError&) {
    std::string log = compiled.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_);
    std::ranges::replace(log, '\n', ' ');
    throw failure("the driver could not build the kernel: {:.400}", log);
  }
  return programs_[program] = {compiled, lanes};
}

}  // namespace lyapunov::opencl
