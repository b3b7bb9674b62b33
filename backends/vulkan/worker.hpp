#pragma once

#include <memory>

#include "backends/vulkan/session.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::vulkan {

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Session> session);

}  // namespace lyapunov::vulkan
