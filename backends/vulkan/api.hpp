#pragma once

#define VK_NO_PROTOTYPES
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#include <vulkan/vulkan_raii.hpp>

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

#include "backends/loader.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {

inline PFN_vkGetInstanceProcAddr loaderEntry() {
  const char* const name = "vkGetInstanceProcAddr";
  return openLoader(vulkanInterface, "Vulkan", name).find<PFN_vkGetInstanceProcAddr>(name);
}

/// The loader's entry points and an instance made with them.
struct Instance {
  vk::raii::Context context{loaderEntry()};
  vk::raii::Instance handle{nullptr};
};

struct Adapter {
  std::shared_ptr<const Instance> instance;
  vk::raii::PhysicalDevice device;
};

inline bool offers(const std::vector<vk::ExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions,
                             [&](const auto& offered) { return name == offered.extensionName.data(); });
}

/// Runs `work`, turning the bindings' exceptions, which name only the call and the code, into ours.
template <class Work>
auto explained(Work work) {
  try {
    return work();
  } catch (const vk::SystemError& error) {
    using enum vk::Result;
    const auto code = static_cast<vk::Result>(error.code().value());
    if (code == eErrorIncompatibleDriver) throw failure("no working Vulkan driver is installed");
    const bool memory = code == eErrorOutOfHostMemory || code == eErrorOutOfDeviceMemory;
    throw failure("Vulkan error in {}{}", error.what(),
                  memory                     ? " (out of memory)"
                  : code == eErrorDeviceLost ? " (the driver has reset the device)"
                                             : "");
  }
}

}  // namespace lyapunov::vulkan
