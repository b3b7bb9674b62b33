lyapunov_sources(lyapunov_backends cpu cpu/machine_code)
get_target_property(sources lyapunov_backends SOURCES)
list(FILTER sources EXCLUDE REGEX "/cpu/kernel\\.cpp$")
set_property(TARGET lyapunov_backends PROPERTY SOURCES ${sources})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
  set_property(TARGET lyapunov_cpu_kernel PROPERTY ${property} $<TARGET_PROPERTY:lyapunov_engine,INTERFACE_${property}>)
endforeach()
target_link_libraries(lyapunov_cpu_kernel PRIVATE fmt::fmt PkgConfig::hwy)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(xbyak CONFIG REQUIRED)
  target_link_libraries(lyapunov_backends PRIVATE xbyak::xbyak)
endif()
target_link_libraries(lyapunov_backends PRIVATE PkgConfig::hwy)
# Highway includes these files once for each instruction set.
set_source_files_properties(cpu/kernel.cpp cpu/interpreter.cpp cpu/marcher.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A form defines each hook, whether it needs the arguments or not.
set_property(SOURCE cpu/kernel.cpp cpu/marcher.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC makes a struct's implicit constructor outside Highway's NEON target, and then cannot inline a vector's
  # into it. It never emits that target's AES instructions unasked.
  set_property(SOURCE cpu/kernel.cpp cpu/interpreter.cpp cpu/marcher.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
