include(${PROJECT_SOURCE_DIR}/cmake/join_kernel.cmake)

# It takes a quarter of a first build, so it has a target that comes first and waits for nothing.
add_library(lyapunov_cpu_kernel OBJECT cpu/kernel.cpp)
add_library(lyapunov_backends STATIC $<TARGET_OBJECTS:lyapunov_cpu_kernel>)
lyapunov_sources(lyapunov_backends .)
target_link_libraries(lyapunov_backends PUBLIC lyapunov_engine)

# A backend whose SDK is found sets its finder and its kernel source.
set(find_opencl nullptr)
set(find_vulkan nullptr)
set(opencl_source nullptr)
set(vulkan_source nullptr)
include(cpu/part.cmake)
include(opencl/part.cmake)
include(vulkan/part.cmake)
target_compile_definitions(
  lyapunov_backends PRIVATE LYAPUNOV_FIND_OPENCL=${find_opencl} LYAPUNOV_OPENCL_SOURCE=${opencl_source}
                            LYAPUNOV_FIND_VULKAN=${find_vulkan} LYAPUNOV_VULKAN_SOURCE=${vulkan_source})
