#pragma once

#include <span>
#include <string_view>

namespace lyapunov {

/// How this system reaches GPUs through one interface.
struct DriverInterface {
  std::span<const char* const> loaders;  ///< The names that its library may have, the best first.
  std::string_view advice;               ///< What to install if it offers no device.
};

#if defined(_WIN32)

inline constexpr const char* openClLoaders[] = {"OpenCL.dll"};
inline constexpr const char* vulkanLoaders[] = {"vulkan-1.dll"};
inline constexpr std::string_view makersDriver = "the graphics driver from NVIDIA, AMD or Intel";
inline constexpr DriverInterface openClInterface{openClLoaders, makersDriver};
inline constexpr DriverInterface vulkanInterface{vulkanLoaders, makersDriver};
/// From the folder of the program or library.
inline constexpr std::string_view shaderCompilerPath = "lyapunov-glslang.dll";

#elif defined(__APPLE__)

inline constexpr const char* openClLoaders[] = {"/System/Library/Frameworks/OpenCL.framework/OpenCL"};
/// The SDK's and Homebrew's folders are not searched unasked. MoltenVK also works without a loader.
inline constexpr const char* vulkanLoaders[] = {
    "libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib",
    "libMoltenVK.dylib", "/usr/local/lib/libMoltenVK.dylib", "/opt/homebrew/lib/libMoltenVK.dylib"};
inline constexpr DriverInterface openClInterface{openClLoaders, "MoltenVK, and use --backend vulkan"};
inline constexpr DriverInterface vulkanInterface{vulkanLoaders,
                                                 "MoltenVK, from the Vulkan SDK or as Homebrew's molten-vk"};
inline constexpr std::string_view shaderCompilerPath = "../lib/lyapunov/lyapunov-glslang.so";

#else

inline constexpr const char* openClLoaders[] = {"libOpenCL.so.1"};
inline constexpr const char* vulkanLoaders[] = {"libvulkan.so.1"};
inline constexpr DriverInterface openClInterface{
    openClLoaders,
    "nvidia-opencl-icd (non-free), rocm-opencl-icd for AMD (Debian 13), intel-opencl-icd (Debian 12) or "
    "pocl-opencl-icd for the processor, or reach an AMD or Intel GPU with --backend vulkan"};
inline constexpr DriverInterface vulkanInterface{
    vulkanLoaders, "nvidia-vulkan-icd (non-free), or mesa-vulkan-drivers for AMD, Intel and software"};
inline constexpr std::string_view shaderCompilerPath = "../lib/lyapunov/lyapunov-glslang.so";

#endif

}  // namespace lyapunov
