#pragma once

#include <memory>

#include "backends/opencl/connection.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::opencl {

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Connection> connection);

}  // namespace lyapunov::opencl
