#include "backends/vulkan/devices.hpp"

#include <mutex>

#include "backends/ranking.hpp"
#include "backends/vulkan/worker.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

class VulkanDevice : public Device {
 public:
  VulkanDevice(DeviceInfo info, Adapter adapter)
      : Device(std::move(info)),
        adapter_(std::move(adapter)),
        mostBufferBytes_(adapter_.device.getProperties().limits.maxStorageBufferRange) {}

  Appetite appetite() const override { return driverAppetite(info(), mostBufferBytes_); }

 private:
  std::unique_ptr<Worker> makeWorker() override {
    return explained([&] {
      const std::scoped_lock lock(mutex_);
      if (!connection_) connection_ = std::make_shared<Connection>(adapter_);
      return vulkan::makeWorker(connection_);
    });
  }

  Adapter adapter_;
  std::int64_t mostBufferBytes_;
  std::mutex mutex_;
  std::shared_ptr<Connection> connection_;
};

std::shared_ptr<const Instance> openInstance() {
  auto instance = std::make_shared<Instance>();
  const vk::ApplicationInfo application{.pApplicationName = "Lyapunov", .apiVersion = VK_API_VERSION_1_1};
  vk::InstanceCreateInfo request{.pApplicationInfo = &application};
  // Without this the loader hides drivers that are not fully conformant, such as MoltenVK.
  const char* const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  if (offers(instance->context.enumerateInstanceExtensionProperties(), portability)) {
    request.flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
    request.enabledExtensionCount = 1;
    request.ppEnabledExtensionNames = &portability;
  }
  instance->handle = instance->context.createInstance(request);
  return instance;
}

DeviceInfo::Kind kindOf(vk::PhysicalDeviceType type) {
  if (type == vk::PhysicalDeviceType::eDiscreteGpu) return DeviceInfo::Kind::DiscreteGpu;
  if (type == vk::PhysicalDeviceType::eIntegratedGpu || type == vk::PhysicalDeviceType::eVirtualGpu) {
    return DeviceInfo::Kind::IntegratedGpu;
  }
  return DeviceInfo::Kind::Software;
}

std::string driverOf(const vk::raii::PhysicalDevice& device) {
  if (!offers(device.enumerateDeviceExtensionProperties(), VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
    return fmt::format("version {:#x}", device.getProperties().driverVersion);
  }
  const auto chain =
      device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceDriverProperties>();
  const auto& driver = chain.get<vk::PhysicalDeviceDriverProperties>();
  return fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
}

std::string lackOf(const vk::raii::PhysicalDevice& device) {
  const auto properties = device.getProperties();
  if (properties.apiVersion < VK_API_VERSION_1_1) return "has Vulkan 1.0, and the kernels need 1.1";
  if (queueFamilies(device).empty()) return "has no compute queue";
  if (properties.limits.maxPerStageDescriptorStorageBuffers < storageBindings)
    return fmt::format("binds fewer than {} storage buffers", storageBindings);
  return "";
}

DeviceInfo describe(const vk::raii::PhysicalDevice& device) {
  if (std::string lack = lackOf(device); !lack.empty())
    return {.name = device.getProperties().deviceName.data(), .driver = "Vulkan", .lack = std::move(lack)};
  const auto chain = device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceIDProperties>();
  const auto& properties = chain.get<vk::PhysicalDeviceProperties2>().properties;
  const auto memory = device.getMemoryProperties();
  vk::DeviceSize ownBytes = 0;
  for (std::uint32_t heap = 0; heap < memory.memoryHeapCount; ++heap) {
    const vk::MemoryHeap& found = memory.memoryHeaps[heap];
    if (found.flags & vk::MemoryHeapFlagBits::eDeviceLocal) ownBytes = std::max(ownBytes, found.size);
  }
  return {.backend = "vulkan",
          .name = properties.deviceName.data(),
          .driver = driverOf(device),
          .kind = kindOf(properties.deviceType),
          .hasF64 = device.getFeatures().shaderFloat64 == VK_TRUE,
          .uuid = uuidText(chain.get<vk::PhysicalDeviceIDProperties>().deviceUUID),
          .limits = {{"memory_bytes", static_cast<std::int64_t>(ownBytes)},
                     {"buffer_bytes", properties.limits.maxStorageBufferRange},
                     {"group_size", properties.limits.maxComputeWorkGroupInvocations}}};
}

}  // namespace

Devices findDevices() {
  return explained([&] {
    const auto instance = openInstance();
    std::vector<std::pair<DeviceInfo, Adapter>> found;
    for (const auto& device : instance->handle.enumeratePhysicalDevices()) {
      found.emplace_back(describe(device), Adapter{instance, device});
    }
    return rankDevices<VulkanDevice>(std::move(found));
  });
}

}  // namespace lyapunov::vulkan
