#pragma once

#include <memory>

#include "backends/opencl/session.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::opencl {

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Session> session);

}  // namespace lyapunov::opencl
