#include "backends/opencl/connection.hpp"

#include <algorithm>

#include "backends/gpu_lanes.hpp"
#include "backends/opencl/source.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::opencl {
namespace {

BuiltProgram buildProgram(const cl::Context& context, const cl::Device& device, const Program& program,
                          int lanes) {
  const cl::Program compiled(context, sourceOf(program, lanes));
  try {
    compiled.build({device}, "-cl-std=CL1.2 -w");
  } catch (const cl::BuildError& error) {
    std::string log = compiled.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
    std::ranges::replace(log, '\n', ' ');
    throw failure("the driver could not build the kernel (OpenCL error {}): {:.400}", error.err(),
                  log.empty() ? "it gave no reason" : log);
  }
  return {compiled, lanes};
}

}  // namespace

Connection::Connection(const cl::Device& device, bool gpu) : device_(device), gpu_(gpu), context_(device) {}

std::shared_ptr<const BuiltProgram> Connection::built(const Program& program) {
  // A driver on the processor does not vectorise across work items that loop, so the kernel does it.
  return kernels_.get(
      program, [&] { return buildProgram(context_, device_, program, gpu_ ? gpuLanes(program) : STRIP); });
}

}  // namespace lyapunov::opencl
