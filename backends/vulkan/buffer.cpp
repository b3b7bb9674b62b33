#include "backends/vulkan/buffer.hpp"

#include <bit>

#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

/// Allocating stalls the tiles in flight, so small tiles all fit the first allocation.
constexpr std::size_t leastBufferBytes = std::size_t{2} << 20;

std::uint32_t memoryType(const vk::PhysicalDeviceMemoryProperties& memory, std::uint32_t allowed,
                         Buffer::Place place) {
  using Flag = vk::MemoryPropertyFlagBits;
  const vk::MemoryPropertyFlags visible = Flag::eHostVisible | Flag::eHostCoherent;
  // The host reads cached memory about four times as fast. The specification guarantees the second choice.
  const auto choices = place == Buffer::Place::Host ? std::array{visible | Flag::eHostCached, visible}
                                                    : std::array{vk::MemoryPropertyFlags(Flag::eDeviceLocal),
                                                                 vk::MemoryPropertyFlags()};
  for (const vk::MemoryPropertyFlags wanted : choices) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1U) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
        return type;
    }
  }
  throw failure("the driver has no memory for a storage buffer");
}

}  // namespace

Buffer::Buffer(const Connection& connection, Place place) : connection_(connection), place_(place) {
  reserve(leastBufferBytes);
}

void Buffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  using Usage = vk::BufferUsageFlagBits;
  const auto& families = connection_.families();
  const std::size_t capacity = std::bit_ceil(bytes);
  buffer_ = connection_.device().createBuffer(
      {.size = capacity,
       .usage = Usage::eStorageBuffer | Usage::eUniformBuffer | Usage::eTransferSrc | Usage::eTransferDst,
       .sharingMode = families.size() > 1 ? vk::SharingMode::eConcurrent : vk::SharingMode::eExclusive,
       .queueFamilyIndexCount = static_cast<std::uint32_t>(families.size()),
       .pQueueFamilyIndices = families.data()});
  const vk::MemoryRequirements needs = buffer_.getMemoryRequirements();
  memory_ = connection_.device().allocateMemory(
      {.allocationSize = needs.size,
       .memoryTypeIndex = memoryType(connection_.memory(), needs.memoryTypeBits, place_)});
  buffer_.bindMemory(*memory_, 0);
  if (place_ == Place::Host) mapped_ = memory_.mapMemory(0, VK_WHOLE_SIZE);
  capacity_ = capacity;
}

}  // namespace lyapunov::vulkan
