cmake_minimum_required(VERSION 3.25)
project(Lyapunov VERSION 0.2.0 DESCRIPTION "A Lyapunov-fractal renderer for the CPU, OpenCL and Vulkan" LANGUAGES C CXX)

option(LYAPUNOV_TESTS "Build the tests" ON)
option(LYAPUNOV_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(MSVC)
  message(FATAL_ERROR "Lyapunov needs GCC's options and extensions: use clang for MinGW, as docs/install.md says")
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  message(FATAL_ERROR "GCC does not align the stack for AVX on Windows, so the program would crash: use clang")
endif()

# A contraction that the compiler chooses would change an orbit's bits from one build to the next.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                    -Wold-style-cast -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
                    $<$<BOOL:${LYAPUNOV_WERROR}>:-Werror>)

if(MINGW)
  # Each thread gets the stack that it has on Linux.
  add_link_options(LINKER:--stack,8388608)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/sources.cmake)
include(cmake/embed.cmake)

# Ninja starts its steps in the order of their folders, and the longest is in this one.
add_subdirectory(backends)
add_subdirectory(engine)
lyapunov_for_shared_library(lyapunov_engine lyapunov_backends lyapunov_cpu_kernel)
add_subdirectory(app)
if(LYAPUNOV_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WIN32)
  include(cmake/windows/packaging.cmake)
else()
  include(cmake/packaging.cmake)
endif()
