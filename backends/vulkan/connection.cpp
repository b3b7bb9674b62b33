#include "backends/vulkan/connection.hpp"

#include "backends/gpu_lanes.hpp"
#include "backends/vulkan/exact_fma.hpp"
#include "backends/vulkan/source.hpp"

namespace lyapunov::vulkan {
namespace {

/// As many as a GPU has tiles in flight.
constexpr std::uint32_t mostComputeQueues = 4;

/// Kernels on one queue wait for each other's slowest pixels, and on several they overlap. But timestamps
/// from different queues can be compared only with this extension.
std::uint32_t computeQueueCount(const vk::raii::PhysicalDevice& device, std::uint32_t family) {
  if (!offers(device.enumerateDeviceExtensionProperties(), VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME))
    return 1;
  return std::min(device.getQueueFamilyProperties()[family].queueCount, mostComputeQueues);
}

vk::raii::Device openDevice(const vk::raii::PhysicalDevice& device,
                            const std::vector<std::uint32_t>& families, std::uint32_t computeQueues) {
  const std::vector<float> priorities(computeQueues, 0.5F);
  std::vector<vk::DeviceQueueCreateInfo> queues;
  queues.reserve(families.size());
  for (const std::uint32_t family : families) {
    queues.push_back({.queueFamilyIndex = family,
                      .queueCount = queues.empty() ? computeQueues : 1,
                      .pQueuePriorities = priorities.data()});
  }
  // A device such as MoltenVK that offers the portability subset must have it enabled.
  std::vector<const char*> extensions{"VK_KHR_portability_subset",
                                      VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME};
  const auto offered = device.enumerateDeviceExtensionProperties();
  std::erase_if(extensions, [&](const char* name) { return !offers(offered, name); });
  const vk::PhysicalDeviceFeatures features{.shaderFloat64 = device.getFeatures().shaderFloat64};
  return {device, vk::DeviceCreateInfo{.queueCreateInfoCount = static_cast<std::uint32_t>(queues.size()),
                                       .pQueueCreateInfos = queues.data(),
                                       .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                       .ppEnabledExtensionNames = extensions.data(),
                                       .pEnabledFeatures = &features}};
}

vk::raii::Pipeline buildPipeline(const vk::raii::Device& device, vk::PipelineLayout layout,
                                 const Program& program) {
  const std::vector<std::uint32_t> code = withExactFma(spirvOf(program, gpuLanes(program)));
  const vk::raii::ShaderModule module(
      device, vk::ShaderModuleCreateInfo{.codeSize = code.size() * sizeof code[0], .pCode = code.data()});

  const Specialisation values = specialisationOf(program);
  std::array<vk::SpecializationMapEntry, std::tuple_size_v<Specialisation>> entries;
  for (std::uint32_t id = 0; id < entries.size(); ++id)
    entries[id] = vk::SpecializationMapEntry{id, id * 4, 4};
  const vk::SpecializationInfo constants{entries.size(), entries.data(), sizeof values, values.data()};
  return {device, nullptr,
          vk::ComputePipelineCreateInfo{.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                                                  .module = *module,
                                                  .pName = "main",
                                                  .pSpecializationInfo = &constants},
                                        .layout = layout}};
}

}  // namespace

std::vector<std::uint32_t> queueFamilies(const vk::raii::PhysicalDevice& device) {
  using Flag = vk::QueueFlagBits;
  const auto families = device.getQueueFamilyProperties();
  const auto first = [&](vk::QueueFlags wanted, vk::QueueFlags unwanted) -> std::optional<std::uint32_t> {
    for (std::uint32_t index = 0; index < families.size(); ++index) {
      const vk::QueueFlags flags = families[index].queueFlags;
      if ((flags & wanted) && !(flags & unwanted)) return index;
    }
    return std::nullopt;
  };
  // A queue without graphics does not hold up the desktop.
  auto compute = first(Flag::eCompute, Flag::eGraphics);
  if (!compute) compute = first(Flag::eCompute, {});
  if (!compute) return {};
  const auto transfer =
      first(Flag::eTransfer, ~vk::QueueFlags(Flag::eTransfer | Flag::eSparseBinding | Flag::eProtected));
  return transfer ? std::vector{*compute, *transfer} : std::vector{*compute};
}

Connection::Connection(Adapter adapter)
    : adapter_(std::move(adapter)),
      memory_(adapter_.device.getMemoryProperties()),
      families_(queueFamilies(adapter_.device)),
      computeQueues_(computeQueueCount(adapter_.device, families_.front())),
      device_(openDevice(adapter_.device, families_, computeQueues_)) {
  for (std::uint32_t index = 0; index < computeQueues_; ++index) {
    queues_.emplace_back(families_.front(), device_.getQueue(families_.front(), index));
  }
  if (families_.size() > 1) queues_.emplace_back(families_.back(), device_.getQueue(families_.back(), 0));
  const auto bits = adapter_.device.getQueueFamilyProperties()[families_.front()].timestampValidBits;
  if (bits > 0)
    clock_.emplace(adapter_.device.getProperties().limits.timestampPeriod * 1e-9, static_cast<int>(bits));

  std::array<vk::DescriptorSetLayoutBinding, storageBindings + 1> bindings;
  for (std::uint32_t index = 0; index < bindings.size(); ++index) {
    const auto type =
        index < storageBindings ? vk::DescriptorType::eStorageBuffer : vk::DescriptorType::eUniformBuffer;
    bindings[index] = vk::DescriptorSetLayoutBinding{index, type, 1, vk::ShaderStageFlagBits::eCompute};
  }
  setLayout_ =
      device_.createDescriptorSetLayout({.bindingCount = bindings.size(), .pBindings = bindings.data()});
  const vk::PushConstantRange launch{vk::ShaderStageFlagBits::eCompute, 0, sizeof(Launch)};
  pipelineLayout_ = device_.createPipelineLayout({.setLayoutCount = 1,
                                                  .pSetLayouts = &*setLayout_,
                                                  .pushConstantRangeCount = 1,
                                                  .pPushConstantRanges = &launch});
}

std::shared_ptr<const BuiltProgram> Connection::built(const Program& program) {
  return kernels_.get(program, [&] {
    return BuiltProgram{buildPipeline(device_, *pipelineLayout_, program), gpuLanes(program)};
  });
}

}  // namespace lyapunov::vulkan
