#include "backends/opencl/textbook.hpp"

#include "engine/base/embedded.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> textbookFiles();
}

namespace lyapunov::opencl {
namespace {

TimedField runTextbook(cl::CommandQueue queue, const cl::Program& program, const Job& job) {
  const Rates first = job.grid.atPixel(0, 0);
  std::vector<double> given{job.x0, job.arguments.empty() ? 0 : job.arguments.front(), first.a, first.b};
  for (int letter = 2; letter < letterCount; ++letter) given.push_back(job.letters[letter].constant);
  for (const Rates next : {job.grid.atPixel(1, 0), job.grid.atPixel(0, 1)})
    given.insert(given.end(), {next.a - first.a, next.b - first.b});
  const Table numbers = packTable(given, job.precision);
  TimedField result{{job.size(), std::vector<float>(job.size().pixels())}};
  std::vector<float>& exponents = result.field.exponents;
  const cl::Buffer rates(queue, numbers.bytes.begin(), numbers.bytes.end(), true);
  const cl::Buffer letters(queue, job.pattern.begin(), job.pattern.end(), true);
  const cl::Buffer field(queue, exponents.begin(), exponents.end(), false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, int, int, int, cl::Buffer> kernel(program, "textbook");
  const Stopwatch watch;
  kernel({queue, cl::NDRange(job.size().width, job.size().height), cl::NDRange(GROUP_SIDE, GROUP_SIDE)},
         rates, letters, static_cast<int>(job.pattern.size()), job.warmup, job.iterations, field)
      .wait();
  result.seconds = watch.seconds();
  cl::copy(queue, field, exponents.begin(), exponents.end());
  return result;
}

}  // namespace

TextbookKernel buildTextbookKernel(const cl::Device& device, std::string_view step, Precision precision) {
  const cl::Context context(device);
  const cl::Program program(
      context, fmt::format("#define Number {}\n{}{}", precision == Precision::F64 ? "double" : "float", step,
                           embedded::textbookFiles().front().bytes));
  program.build("-cl-std=CL1.2 -w");
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings release their handles in noexcept functions.
  return [program, queue = cl::CommandQueue(context, device)](const Job& job) {
    return explained([&] { return runTextbook(queue, program, job); });
  };
}

}  // namespace lyapunov::opencl
