#include "backends/vulkan/devices.hpp"

#include <mutex>

#include "backends/ranking.hpp"
#include "backends/vulkan/worker.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

/// Lavapipe silently ends a shader's loops after 65,535 trips in all. A step can take three, when its
/// segment is run again, and this leaves room for the head, the tail and the loops around them.
constexpr double softwareSliceSteps = 16000;

class VulkanDevice : public Device {
 public:
  VulkanDevice(DeviceInfo info, Adapter adapter)
      : Device(std::move(info)),
        adapter_(std::move(adapter)),
        mostBufferBytes_(adapter_.device.getProperties().limits.maxStorageBufferRange) {}

  Appetite appetite() const override {
    Appetite result = driverAppetite(info(), mostBufferBytes_);
    if (!info().isGpu()) result.mostSliceSteps = softwareSliceSteps;
    return result;
  }

 private:
  std::unique_ptr<Worker> makeWorker() override {
    const std::scoped_lock lock(mutex_);
    if (!connection_) connection_ = std::make_shared<Connection>(adapter_);
    return vulkan::makeWorker(connection_);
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
  try {
    instance->handle = instance->context.createInstance(request);
  } catch (const vk::IncompatibleDriverError&) {
    throw failure("no working Vulkan driver is installed");
  }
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

DeviceInfo describe(const vk::raii::PhysicalDevice& device) {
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

bool isUsable(const vk::raii::PhysicalDevice& device) {
  const auto properties = device.getProperties();
  return properties.apiVersion >= VK_API_VERSION_1_1 && !queueFamilies(device).empty() &&
         properties.limits.maxPerStageDescriptorStorageBuffers >= bindingCount;
}

}  // namespace

Devices findDevices() {
  const auto instance = openInstance();
  std::vector<std::pair<DeviceInfo, Adapter>> found;
  for (const auto& device : instance->handle.enumeratePhysicalDevices()) {
    if (isUsable(device)) found.emplace_back(describe(device), Adapter{instance, device});
  }
  return rankDevices<VulkanDevice>(std::move(found));
}

}  // namespace lyapunov::vulkan
