# These tests reach inside the backend. Its absence fails the devices suite wherever it is required.
if(NOT TARGET lyapunov-glslang)
  return()
endif()
lyapunov_test_suite(vulkan)
target_include_directories(test-vulkan SYSTEM PRIVATE ${Vulkan_INCLUDE_DIR})
