#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#include <vulkan/vulkan_raii.hpp>

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

namespace lyapunov::vulkan {

/// The loader's entry points and an instance made with them.
struct Instance {
  vk::raii::Context context{vkGetInstanceProcAddr};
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

}  // namespace lyapunov::vulkan
