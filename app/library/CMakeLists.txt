add_library(lyapunov_api OBJECT EXCLUDE_FROM_ALL)
lyapunov_sources(lyapunov_api ${CMAKE_CURRENT_SOURCE_DIR})
lyapunov_for_shared_library(lyapunov_api)
target_include_directories(lyapunov_api PUBLIC include)
target_link_libraries(lyapunov_api PUBLIC lyapunov_backends)

# A sanitizer's runtime is part of the program, which other people's programs and Python would lack.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

if(WIN32)
  message(STATUS "Leaving out the C++ library and the Python module: they need Linux or macOS")
  return()
endif()

add_library(lyapunov-library SHARED)
target_link_libraries(lyapunov-library PRIVATE lyapunov_api)
target_include_directories(lyapunov-library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(lyapunov-library INTERFACE cxx_std_20)
# The threads of oneTBB and of drivers outlive any use of it, so it is never unloaded.
if(NOT APPLE)
  target_link_options(lyapunov-library PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined LINKER:-z,nodelete)
endif()
set_target_properties(
  lyapunov-library
  PROPERTIES OUTPUT_NAME lyapunov EXPORT_NAME Lyapunov LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
             VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
