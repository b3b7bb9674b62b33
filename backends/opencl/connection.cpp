#include "backends/opencl/connection.hpp"

#include <algorithm>

#include "backends/gpu_lanes.hpp"
#include "backends/opencl/source.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::opencl {
namespace {

/// Left to itself, NVIDIA's compiler takes dozens of registers beside the coefficients, to load far ahead. A
/// scheduler has room for four warps of 128 registers, or three of 168.
std::string registerLimit(const cl::Device& device, const Program& program, int lanes) {
  constexpr int besideCoefficients = 24;
  const int needed = lanes * coefficientRegisters(program) + besideCoefficients;
  if (program.form != Form::Fast || program.marches || lanes > 2 || needed <= 96 || needed > 168 ||
      !hasExtension(device, "cl_nv_compiler_options")) {
    return "";
  }
  return fmt::format(" -cl-nv-maxrregcount={}", needed <= 128 ? 128 : 168);
}

BuiltProgram buildProgram(const cl::Context& context, const cl::Device& device, const Program& program,
                          int lanes) {
  const cl::Program compiled(context, sourceOf(program, lanes));
  try {
    compiled.build({device}, ("-cl-std=CL1.2 -w" + registerLimit(device, program, lanes)).c_str());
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
