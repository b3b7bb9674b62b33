#include "app/formula_bench/baselines.hpp"

#include <cmath>
#include <memory>

#include "backends/opencl/api.hpp"
#include "engine/base/embedded.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/numerics/reference.hpp"

namespace lyapunov {
namespace embedded {
std::span<const EmbeddedFile> baselineFiles();
}

namespace {

TimedField runScalarLoop(const Job& job) {
  const auto map = [k = job.arguments.front()](double x, double rate) {
    const double sine = std::sin(x + rate);
    return MapStep<double>{k * sine * sine, 2 * k * sine * std::cos(x + rate)};
  };
  Field field{job.size()};
  const Stopwatch watch;
  for (int row = 0; row < field.size.height; ++row) {
    for (int column = 0; column < field.size.width; ++column) {
      const std::vector<double> rates = job.ratesAt(job.grid.atPixel(column, row));
      TextbookOrbit<double, decltype(map)> orbit(map, rates, job.x0, job.warmup);
      while (orbit.steps() < job.iterations) orbit.advance();
      field.exponents.push_back(static_cast<float>(orbit.exponent()));
    }
  }
  return {field, watch.seconds()};
}

TimedField runBaselineKernel(const cl::Device& device, const Job& job) {
  const auto [width, height] = job.size();
  std::vector<double> as(height);
  std::vector<double> bs(width);
  for (int row = 0; row < height; ++row) as[row] = job.grid.atPixel(0, row).a;
  for (int column = 0; column < width; ++column) bs[column] = job.grid.atPixel(column, 0).b;
  Field field{job.size(), std::vector<float>(job.size().pixels())};

  const cl::Context context(device);
  cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::Program program(context, std::string(embedded::baselineFiles().front().bytes));
  program.build("-cl-std=CL1.2");
  const cl::Buffer exponents(context, CL_MEM_WRITE_ONLY, field.exponents.size() * sizeof(float));
  cl::KernelFunctor<cl::Buffer, cl::Buffer, double, double, int, int, cl::Buffer> kernel(program, "baseline");
  const cl::Buffer rows(queue, as.begin(), as.end(), true);
  const cl::Buffer columns(queue, bs.begin(), bs.end(), true);
  const cl::Event event = kernel(cl::EnqueueArgs(queue, cl::NDRange(width, height)), rows, columns,
                                 job.arguments.front(), job.x0, job.warmup, job.iterations, exponents);
  cl::copy(queue, exponents, field.exponents.begin(), field.exponents.end());
  const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                               event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  return {field, static_cast<double>(nanoseconds) * 1e-9};
}

}  // namespace

std::vector<Baseline> findBaselines() {
  std::vector<Baseline> baselines{{"scalar loop with libm", false, runScalarLoop}};
  cl_uint platformCount = 0;
  if (clGetPlatformIDs(0, nullptr, &platformCount) != CL_SUCCESS || platformCount == 0) return baselines;
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() == 0) continue;
      baselines.push_back({"OpenCL with built-in functions, " + device.getInfo<CL_DEVICE_NAME>(),
                           (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
                           [kept = std::make_shared<cl::Device>(device)](const Job& job) {
                             return opencl::explained([&] { return runBaselineKernel(*kept, job); });
                           }});
    }
  }
  return baselines;
}

}  // namespace lyapunov
