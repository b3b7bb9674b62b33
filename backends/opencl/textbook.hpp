#pragma once

#include "backends/opencl/api.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::opencl {

TextbookKernel buildTextbookKernel(const cl::Device& device, std::string_view step, Precision precision);

}  // namespace lyapunov::opencl
