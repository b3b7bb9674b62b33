# These tests reach inside the backend. Its absence fails the devices suite wherever it is required.
if(NOT TARGET lyapunov-glslang)
  return()
endif()
find_package(Vulkan REQUIRED)
lyapunov_test_suite(vulkan)
target_link_libraries(test-vulkan PRIVATE Vulkan::Vulkan)
