# The presets with sanitizers compile without optimising, which is several times quicker, except where the
# tests spend their time.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_compile_options(lyapunov_engine PRIVATE -O1)
  # Checks on each pointer into a block of vectors would keep it out of registers, and take minutes to compile.
  # AddressSanitizer still checks the kernels' loads and stores.
  set(kernel_options -O1 -g0 -fno-sanitize=alignment,array-bounds,null,object-size,pointer-overflow,vptr)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/backends/cpu/kernel.cpp ${PROJECT_SOURCE_DIR}/backends/cpu/interpreter.cpp
                      ${PROJECT_SOURCE_DIR}/backends/cpu/marcher.cpp
               TARGET_DIRECTORY lyapunov_backends APPEND PROPERTY COMPILE_OPTIONS ${kernel_options})
endif()

add_library(lyapunov_sanitizer_hooks STATIC EXCLUDE_FROM_ALL hooks.cpp)
target_link_options(lyapunov_sanitizer_hooks INTERFACE LINKER:--undefined=__lsan_default_suppressions)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
  target_link_libraries(lyapunov_engine INTERFACE lyapunov_sanitizer_hooks)
endif()
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
  target_include_directories(lyapunov_engine BEFORE PRIVATE plain_threads)
endif()
