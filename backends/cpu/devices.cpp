#include "backends/cpu/devices.hpp"

#include <array>
#include <string>
#include <utility>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "backends/cpu/worker.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::cpu {
namespace {

std::string processorName() {
#if defined(__x86_64__)
  constexpr unsigned firstBrandLeaf = 0x80000002;
  std::array<unsigned, 13> brand{};
  for (std::size_t leaf = 0; leaf < 3; ++leaf) {
    unsigned* words = &brand[4 * leaf];
    __get_cpuid(firstBrandLeaf + static_cast<unsigned>(leaf), words, words + 1, words + 2, words + 3);
  }
  if (brand[0] != 0) return std::string(trimmed(reinterpret_cast<const char*>(brand.data())));
#endif
  return "Processor";
}

class CpuDevice : public Device {
 public:
  CpuDevice(DeviceInfo info, Kernel kernel) : Device(std::move(info)), kernel_(std::move(kernel)) {}

  Appetite appetite() const override {
    // A tile of 32,768 pixels stays in the second cache on its way to the sinks, and a slice of 2 ms lets a
    // window drop stale work within a frame.
    return {.blockRows = kernel_.blockRows,
            .fillPixels = std::int64_t{kernel_.blockRows} * STRIP,
            .mostPixels = 1 << 15,
            .sliceSeconds = 0.002,
            .firstPace = 4e9};
  }

 private:
  std::unique_ptr<Worker> makeWorker() override { return cpu::makeWorker(kernel_, machineCodes_); }

  Kernel kernel_;
  std::shared_ptr<MachineCodes> machineCodes_ = std::make_shared<MachineCodes>();
};

}  // namespace

Devices findDevices() {
  const std::string name = processorName();
  Devices devices;
  for (const Kernel& kernel : runnableKernels()) {
    const DeviceInfo info{.backend = "cpu",
                          .index = static_cast<int>(devices.size()),
                          .name = name + ", " + kernel.instructionSet,
                          .driver = kernel.library,
                          .limits = {{"threads", availableThreads()}, {"vector_bytes", kernel.vectorBytes}}};
    devices.push_back(std::make_shared<CpuDevice>(info, kernel));
  }
  return devices;
}

}  // namespace lyapunov::cpu
