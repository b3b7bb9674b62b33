#pragma once

#include <memory>

#include "backends/vulkan/connection.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::vulkan {

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Connection> connection);

}  // namespace lyapunov::vulkan
