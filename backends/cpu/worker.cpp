#include "backends/cpu/worker.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "backends/cpu/regrouping.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace lyapunov::cpu {
namespace {

/// An orbit that dies out ends among the denormals, where Intel processors take a hundred cycles a step.
/// The plain form has refused every pixel whose exponent that could change.
class DenormalFlush {
 public:
#if defined(__x86_64__)
  explicit DenormalFlush(bool wanted) { _mm_setcsr(saved_ | (wanted ? _MM_FLUSH_ZERO_ON : 0)); }
  ~DenormalFlush() { _mm_setcsr(saved_); }
  DenormalFlush(const DenormalFlush&) = delete;
  DenormalFlush& operator=(const DenormalFlush&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
#else
  explicit DenormalFlush(bool /*wanted*/) {}
#endif
};

class CpuWorker : public Worker {
 public:
  CpuWorker(Kernel kernel, std::shared_ptr<MachineCodes> machineCodes)
      : kernel_(std::move(kernel)), machineCodes_(std::move(machineCodes)) {}

  void prepare(const Program& program) override {
    program_ = program;
    grow(workspace_.registers, std::max(program.registers, program.formula.registers));
    if (!isPrinted(program.form)) return;
    grow(workspace_.terms, LETTERS * std::max<std::size_t>(program.formula.terms.size(), 1));
    if (!kernel_.hasMachineCode) return;
    const VectorUnit unit{program.precision == Precision::F64, kernel_.vectorBytes, kernel_.blockRows};
    workspace_.machineCode = machineCodes_->get(program, [&] { return compileToMachineCode(program, unit); });
    grow(workspace_.spills, divideUp(workspace_.machineCode->spillBytes, sizeof(Register)));
  }

  void start(Size size, const Table& rows, const Table& columns) override {
    size_ = size;
    rows_ = rows;
    columns_ = columns;
    const int lanes = kernel_.lanes(program_.precision);
    const auto padded = [lanes](int along, int across) {
      return std::int64_t{roundUp(along, lanes)} * across;
    };
    transposed_ =
        !program_.marches && 4 * padded(size.height, size.width) < 3 * padded(size.width, size.height);
    pitch_ = roundUp(transposed_ ? size.height : size.width, STRIP);
    grow(exponents_, paddedPixels() * bytesOf(program_.precision));
  }

  SliceResult advance(const Launch& launch) override {
    if (isSliced(launch))
      grow(state_, (paddedPixels() + mostBlockPixels) * program_.stateWords * bytesOf(program_.precision));
    Work work{.program = program_,
              .launch = launch,
              .scalars = rows_.bytes.data(),
              .rows = rows_.bytes.data() + SCALARS * bytesOf(program_.precision),
              .columns = columns_.bytes.data(),
              .state = state_.data(),
              .workspace = workspace_,
              .exponents = exponents_.data(),
              .pitch = pitch_};
    if (transposed_) {
      std::swap(work.rows, work.columns);
      std::swap(work.launch.width, work.launch.height);
    }
    const DenormalFlush flush(program_.form == Form::Plain ||
                              (program_.marches && program_.form == Form::Fast));
    return {.refused = regrouping_.run(kernel_, work)};
  }

  void read(float* exponents, std::size_t pitch) override { readAs(exponents, pitch); }
  void readDoubles(double* exponents, std::size_t pitch) override { readAs(exponents, pitch); }

 private:
  template <class Wanted>
  void readAs(Wanted* exponents, std::size_t pitch) {
    if (!program_.marches) rows_ = columns_ = {};
    const auto convert = [&](const auto* held) {
      for (std::ptrdiff_t row = 0; row < size_.height; ++row) {
        Wanted* target = exponents + row * pitch;
        if (!transposed_) std::copy_n(held + row * pitch_, size_.width, target);
        for (std::ptrdiff_t column = 0; transposed_ && column < size_.width; ++column)
          target[column] = static_cast<Wanted>(held[column * pitch_ + row]);
      }
    };
    program_.precision == Precision::F64 ? convert(reinterpret_cast<const double*>(exponents_.data()))
                                         : convert(reinterpret_cast<const float*>(exponents_.data()));
  }

  template <class Element>
  static void grow(std::vector<Element>& buffer, std::size_t size) {
    if (buffer.size() < size) buffer.resize(size);
  }

  std::size_t paddedPixels() const {
    return static_cast<std::size_t>(pitch_) * (transposed_ ? size_.width : size_.height);
  }

  Kernel kernel_;
  std::shared_ptr<MachineCodes> machineCodes_;
  Program program_;
  Size size_;
  Table rows_;
  Table columns_;
  bool transposed_ = false;
  int pitch_ = 0;
  std::vector<std::byte> exponents_;
  std::vector<std::byte> state_;
  Workspace workspace_;
  Regrouping regrouping_;
};

}  // namespace

std::unique_ptr<Worker> makeWorker(const Kernel& kernel, std::shared_ptr<MachineCodes> machineCodes) {
  return std::make_unique<CpuWorker>(kernel, std::move(machineCodes));
}

}  // namespace lyapunov::cpu
