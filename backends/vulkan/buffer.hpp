#pragma once

#include <cstddef>

#include "backends/vulkan/connection.hpp"

namespace lyapunov::vulkan {

/// A storage buffer that only grows, and loses its contents when it does.
class Buffer {
 public:
  enum class Place { Device, Host };

  Buffer(const Connection& connection, Place place);

  void reserve(std::size_t bytes);
  vk::Buffer handle() const { return *buffer_; }
  /// For a buffer on the host. Its memory is coherent, so it needs no flush.
  void* mapped() const { return mapped_; }

 private:
  const Connection& connection_;
  Place place_;
  std::size_t capacity_ = 0;
  vk::raii::DeviceMemory memory_{nullptr};
  vk::raii::Buffer buffer_{nullptr};
  void* mapped_ = nullptr;
};

}  // namespace lyapunov::vulkan
