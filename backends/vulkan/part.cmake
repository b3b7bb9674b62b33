find_package(Vulkan QUIET COMPONENTS glslc)
# Debian's description of the glslang library ends the configuration if its programs are missing.
find_program(LYAPUNOV_GLSLANG_PROGRAM NAMES glslangValidator glslang)
if(LYAPUNOV_GLSLANG_PROGRAM)
  find_package(glslang QUIET)
endif()
if(NOT Vulkan_FOUND OR NOT glslang_FOUND)
  message(STATUS "Leaving out the Vulkan backend: install libvulkan-dev, glslc, glslang-dev and glslang-tools")
  return()
endif()

set(find_vulkan vulkan::findDevices)
set(vulkan_source vulkan::sourceOf)
lyapunov_sources(lyapunov_backends vulkan)
target_link_libraries(lyapunov_backends PRIVATE Vulkan::Vulkan ${CMAKE_DL_LIBS})

add_library(lyapunov-glslang MODULE vulkan/glslang/module.cpp)
target_include_directories(lyapunov-glslang PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lyapunov-glslang PRIVATE glslang::SPIRV glslang::glslang
                                               glslang::glslang-default-resource-limits)
# Like glslang itself, whose classes have no type information for a sanitizer to look up.
target_compile_options(lyapunov-glslang PRIVATE -fno-rtti)
target_link_options(lyapunov-glslang PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(lyapunov-glslang PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lyapunov)
add_dependencies(lyapunov_backends lyapunov-glslang)

set(shader ${CMAKE_CURRENT_BINARY_DIR}/lyapunov.comp)
lyapunov_join_kernel(shaders/entry.comp ${shader} lf)
set(functions ${CMAKE_CURRENT_BINARY_DIR}/functions.glsl)
lyapunov_join_kernel(kernels/functions.h ${functions} lf)
# -w, since glslang warns of each parameter that is `precise` through its type.
set(modules)
foreach(wide 0 1)
  foreach(lanes 1 2 4)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/wide${wide}-lanes${lanes}.spv)
    add_custom_command(
      OUTPUT ${module}
      COMMAND Vulkan::glslc --target-env=vulkan1.1 -O -w -DWIDE=${wide} -DLANES=${lanes} ${shader} -o ${module}
      DEPENDS ${shader}
      VERBATIM)
    list(APPEND modules ${module})
  endforeach()
endforeach()
lyapunov_embed(lyapunov_backends vulkanFiles ${shader} ${functions} ${modules})
