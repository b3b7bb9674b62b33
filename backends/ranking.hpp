#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/render/crew.hpp"
#include "engine/render/device_info.hpp"

namespace lyapunov {

/// Numbers a driver's devices, hardware first and the unusable last, and makes a `Made` of each from its info
/// and handle.
template <class Made, class Handle>
Devices rankDevices(std::vector<std::pair<DeviceInfo, Handle>> found) {
  std::ranges::stable_sort(
      found, {}, [](const auto& entry) { return std::pair(!entry.first.lack.empty(), entry.first.kind); });
  Devices devices;
  for (auto& [info, handle] : found) {
    info.index = static_cast<int>(devices.size());
    devices.push_back(std::make_shared<Made>(std::move(info), std::move(handle)));
  }
  return devices;
}

inline std::string uuidText(const std::array<std::uint8_t, 16>& uuid) {
  return fmt::format("{:02x}", fmt::join(uuid, ""));
}

}  // namespace lyapunov
