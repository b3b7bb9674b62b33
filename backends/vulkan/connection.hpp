#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "backends/kernel_cache.hpp"
#include "backends/vulkan/api.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/render/device_clock.hpp"

namespace lyapunov::vulkan {

/// As in shaders/entry.comp: rows, columns, state, field, refusal and lists. One uniform buffer follows.
inline constexpr std::uint32_t storageBindings = 6;

struct BuiltProgram {
  vk::raii::Pipeline pipeline;
  int lanes = 1;
};

struct Queue {
  Queue(std::uint32_t index, vk::raii::Queue queue) : family(index), handle(std::move(queue)) {}

  std::uint32_t family;
  vk::raii::Queue handle;
  std::mutex mutex;  ///< Submissions must be synchronised by the caller.
};

/// An opened device and its built kernels, which its workers share.
class Connection {
 public:
  explicit Connection(Adapter adapter);

  const vk::raii::Device& device() const { return device_; }
  const vk::PhysicalDeviceMemoryProperties& memory() const { return memory_; }
  vk::DescriptorSetLayout setLayout() const { return *setLayout_; }
  vk::PipelineLayout pipelineLayout() const { return *pipelineLayout_; }

  const std::vector<std::uint32_t>& families() const { return families_; }
  /// Each in turn.
  Queue& nextComputeQueue() { return queues_[turns_++ % computeQueues_]; }
  /// A copy engine's own queue if there is one, so that tiles come back while others are computed.
  Queue& transferQueue() { return queues_.back(); }
  /// Null if the compute queue has no timestamps.
  DeviceClock* clock() { return clock_ ? &*clock_ : nullptr; }

  std::shared_ptr<const BuiltProgram> built(const Program& program);

 private:
  Adapter adapter_;
  vk::PhysicalDeviceMemoryProperties memory_;
  std::vector<std::uint32_t> families_;
  std::uint32_t computeQueues_;
  std::atomic<std::uint32_t> turns_ = 0;
  vk::raii::Device device_;
  std::deque<Queue> queues_;
  std::optional<DeviceClock> clock_;
  vk::raii::DescriptorSetLayout setLayout_{nullptr};
  vk::raii::PipelineLayout pipelineLayout_{nullptr};
  KernelCache<BuiltProgram> kernels_;
};

/// The families of the compute queue and, if it is another, of the transfer queue. Empty if none computes.
std::vector<std::uint32_t> queueFamilies(const vk::raii::PhysicalDevice& device);

}  // namespace lyapunov::vulkan
