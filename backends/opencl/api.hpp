#pragma once

#include "backends/opencl/loaded_calls.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "engine/base/error.hpp"

namespace lyapunov::opencl {

inline bool hasExtension(const cl::Device& device, const std::string& name) {
  const std::string names = device.getInfo<CL_DEVICE_EXTENSIONS>();
  // Wine shortens the list but not its size.
  return (" " + names.substr(0, names.find('\0')) + " ").find(" " + name + " ") != std::string::npos;
}

/// Runs `work`, turning the bindings' exceptions, which name only the call, into ours.
template <class Work>
auto explained(Work work) {
  try {
    return work();
  } catch (const cl::Error& error) {
    const int code = error.err();
    const bool memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES ||
                        code == CL_OUT_OF_HOST_MEMORY;
    throw failure("{} gave OpenCL error {}{}", error.what(), code,
                  memory ? " (out of memory or resources)" : "");
  }
}

}  // namespace lyapunov::opencl
