find_path(Vulkan_INCLUDE_DIR vulkan/vulkan_raii.hpp HINTS $ENV{VULKAN_SDK}/include)
find_program(Vulkan_GLSLC_EXECUTABLE glslc HINTS $ENV{VULKAN_SDK}/bin)
# Debian's description of the glslang library ends the configuration if its programs are missing.
find_program(LYAPUNOV_GLSLANG_PROGRAM NAMES glslangValidator glslang)
if(LYAPUNOV_GLSLANG_PROGRAM OR VCPKG_TOOLCHAIN)
  find_package(glslang QUIET)
endif()
if(CMAKE_DISABLE_FIND_PACKAGE_Vulkan OR NOT Vulkan_INCLUDE_DIR OR NOT Vulkan_GLSLC_EXECUTABLE OR NOT glslang_FOUND)
  message(STATUS "Leaving out the Vulkan backend: install libvulkan-dev, glslc, glslang-dev and glslang-tools")
  return()
endif()

set(find_vulkan vulkan::findDevices)
set(vulkan_source vulkan::sourceOf)
lyapunov_sources(lyapunov_backends vulkan)
target_include_directories(lyapunov_backends SYSTEM PRIVATE ${Vulkan_INCLUDE_DIR})

add_library(lyapunov-glslang MODULE vulkan/glslang/module.cpp)
target_include_directories(lyapunov-glslang PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lyapunov-glslang PRIVATE glslang::SPIRV glslang::glslang
                                               glslang::glslang-default-resource-limits)
# Like glslang itself, whose classes have no type information for a sanitizer to look up.
target_compile_options(lyapunov-glslang PRIVATE -fno-rtti)
set_target_properties(lyapunov-glslang PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lyapunov)
if(WIN32)
  set_target_properties(lyapunov-glslang PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  # The tests' programs look beside themselves too.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_custom_command(TARGET lyapunov-glslang POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:lyapunov-glslang> ${PROJECT_BINARY_DIR}/tests)
elseif(NOT APPLE)
  target_link_options(lyapunov-glslang PRIVATE LINKER:--exclude-libs,ALL)
endif()
add_dependencies(lyapunov_backends lyapunov-glslang)

lyapunov_join_kernels(shaders/entry.comp shaders)
# Each form but a formula's or a system's is compiled now, for the lanes that backends/gpu_lanes.hpp can choose.
set(modules)
foreach(form_lanes fast:1 fast:2 fast:4 plain:1 plain:2 plain:4 careful:4 floor:4 unbounded_logistic:1
                   interpreted:1 unbounded_formula:1 interpreted_system:1 unbounded_system:1 volume_fast:1)
  string(REGEX MATCH "(.*):(.*)" unused ${form_lanes})
  set(shader ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}.comp)
  foreach(wide 0 1)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}-wide${wide}-lanes${CMAKE_MATCH_2}.spv)
    # -w, since glslang warns of each parameter that is `precise` through its type.
    add_custom_command(
      OUTPUT ${module}
      COMMAND ${Vulkan_GLSLC_EXECUTABLE} --target-env=vulkan1.1 -O -w -DWIDE=${wide} -DLANES=${CMAKE_MATCH_2}
              ${shader} -o ${module}
      DEPENDS ${shader}
      VERBATIM)
    list(APPEND modules ${module})
  endforeach()
endforeach()
lyapunov_embed(lyapunov_backends vulkanFiles ${shaders} ${modules})
