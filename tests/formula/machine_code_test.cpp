#include "backends/cpu/devices.hpp"
#include "backends/cpu/worker.hpp"
#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/skip.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

class KernelDevice : public Device {
 public:
  explicit KernelDevice(cpu::Kernel kernel) : Device({.backend = "cpu"}), kernel_(std::move(kernel)) {}

  Appetite appetite() const override { return smallAppetite(1000, kernel_.blockRows, false); }

 private:
  std::unique_ptr<Worker> makeWorker() override { return cpu::makeWorker(kernel_, machineCodes_); }

  cpu::Kernel kernel_;
  std::shared_ptr<cpu::MachineCodes> machineCodes_ = std::make_shared<cpu::MachineCodes>();
};

void checkAgainstInterpreter(const Scene& scene) {
  CAPTURE(scene.formula, nameOf(scene.precision));
  for (cpu::Kernel kernel : cpu::runnableKernels()) {
    if (!kernel.hasMachineCode) continue;
    CAPTURE(kernel.instructionSet);
    const Field compiled = fieldOn(std::make_shared<KernelDevice>(kernel), scene);
    kernel.hasMachineCode = false;
    CHECK((compiled == fieldOn(std::make_shared<KernelDevice>(kernel), scene)));
  }
}

bool hasMachineCode() { return cpu::runnableKernels().front().hasMachineCode; }

}  // namespace

TEST_CASE("a random map's machine code has the interpreter's bits") {
  if (!hasMachineCode()) return skip("this processor has no machine code");
  std::mt19937 random(17);
  for (int trial = 0; trial < 120; ++trial) {
    Scene scene = formulaScene("sin(r*x + " + randomFormula(random, 2 + trial % 4) + ")", 3, 80);
    scene.precision = trial % 3 == 0 ? Precision::F32 : Precision::F64;
    scene.size = {17, 9};
    checkAgainstInterpreter(scene);
  }
}

TEST_CASE("a system's machine code has the interpreter's bits, however many registers it needs") {
  if (!hasMachineCode()) return skip("this processor has no machine code");
  const std::string precision = GENERATE("precision f64", "precision f32");
  for (std::vector<std::string> options : std::vector<std::vector<std::string>>{
           {"map henon"},
           {"map henon", "show period"},
           {"map ikeda", "show error"},
           {"map standard", "show exponent2"},
           {"map lorenz", "dt 0.005", "show dimension"},
           {"map duffing", "dt 0.1", "show period"},
           {"formula x -> y; y -> z; z -> r*x*(1 - x)", "pattern fibonacci"},
           {"formula u -> v; v -> w; w -> x; x -> y; y -> z; z -> r*sin(u + v*w) - abs(x*y)/9 + z/3",
            "pattern AABAB", "show dimension"}}) {
    options.push_back(precision);
    checkAgainstInterpreter(typed(options, {.warmup = 50, .iterations = 333, .size = {17, 9}}));
  }
}

}  // namespace lyapunov::test
