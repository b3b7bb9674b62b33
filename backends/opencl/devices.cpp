#include "backends/opencl/devices.hpp"

#include <array>
#include <mutex>

#include "backends/opencl/textbook.hpp"
#include "backends/opencl/worker.hpp"
#include "backends/ranking.hpp"

namespace lyapunov::opencl {
namespace {

class OpenClDevice : public Device {
 public:
  OpenClDevice(DeviceInfo info, cl::Device device)
      : Device(std::move(info)),
        device_(std::move(device)),
        mostBufferBytes_(static_cast<std::int64_t>(device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())) {}

  Appetite appetite() const override { return driverAppetite(info(), mostBufferBytes_); }
  TextbookKernel textbookKernel(std::string_view step, Precision precision) const override {
    return explained([&] { return buildTextbookKernel(device_, step, precision); });
  }

 private:
  std::unique_ptr<Worker> makeWorker() override {
    return explained([&] {
      const std::scoped_lock lock(mutex_);
      // A simulator gets a GPU's kernel, which nothing else on a machine without a GPU would run.
      const bool gpu = info().isGpu() || (device_.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
      if (!connection_) connection_ = std::make_shared<Connection>(device_, gpu);
      return opencl::makeWorker(connection_);
    });
  }

  cl::Device device_;
  std::int64_t mostBufferBytes_;
  std::mutex mutex_;
  std::shared_ptr<Connection> connection_;
};

DeviceInfo::Kind kindOf(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  // A simulator such as Oclgrind claims every type.
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceInfo::Kind::Software;
  cl_bool unified = CL_FALSE;
  device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
  return unified == CL_TRUE ? DeviceInfo::Kind::IntegratedGpu : DeviceInfo::Kind::DiscreteGpu;
}

std::string lackOf(const cl::Device& device) {
  if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) return "is not available";
  if (device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE) return "has no compiler";
  // Clover, for one, has 1.1, and refuses the kernels with an empty log.
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  for (const std::string_view old : {"OpenCL C 1.0", "OpenCL C 1.1"}) {
    if (language.starts_with(old)) return fmt::format("has {}, and the kernels need 1.2", old);
  }
  return "";
}

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device) {
  const auto limit = [](auto value) { return static_cast<std::int64_t>(value); };
  DeviceInfo info{.backend = "opencl",
                  .name = device.getInfo<CL_DEVICE_NAME>(),
                  .driver = platform.getInfo<CL_PLATFORM_NAME>() + " " + device.getInfo<CL_DRIVER_VERSION>(),
                  .kind = kindOf(device),
                  .hasF64 = hasExtension(device, "cl_khr_fp64"),
                  .limits = {{"compute_units", limit(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>())},
                             {"memory_bytes", limit(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>())},
                             {"buffer_bytes", limit(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>())},
                             {"group_size", limit(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>())}},
                  .lack = lackOf(device)};
#ifdef CL_DEVICE_UUID_KHR  // Apple's headers are older.
  if (hasExtension(device, "cl_khr_device_uuid")) {
    std::array<std::uint8_t, CL_UUID_SIZE_KHR> uuid{};
    device.getInfo(CL_DEVICE_UUID_KHR, &uuid);
    info.uuid = uuidText(uuid);
  }
#endif
  return info;
}

}  // namespace

Devices findDevices() {
  // PoCL 3 crashes if a second thread asks for its devices while the first is still setting them up.
  static std::mutex oneAtATime;
  const std::scoped_lock lock(oneAtATime);
  return explained([] {
    cl_uint count = 0;
    clGetPlatformIDs(0, nullptr, &count);
    if (count == 0) throw failure("no OpenCL driver is installed");
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<std::pair<DeviceInfo, cl::Device>> found;
    std::exception_ptr problem;
    for (const cl::Platform& platform : platforms) {
      try {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices) found.emplace_back(describe(platform, device), device);
      } catch (const cl::Error&) {
        problem = std::current_exception();  // One broken driver must not hide the others.
      }
    }
    if (found.empty() && problem) std::rethrow_exception(problem);
    return rankDevices<OpenClDevice>(std::move(found));
  });
}

}  // namespace lyapunov::opencl
