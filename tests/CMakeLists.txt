find_package(Catch2 REQUIRED)
include(Catch)

set(skip_status 77)
add_library(lyapunov_test_support STATIC)
lyapunov_sources(lyapunov_test_support support)
target_link_libraries(lyapunov_test_support PUBLIC lyapunov_backends Catch2::Catch2)
target_compile_definitions(lyapunov_test_support PUBLIC LYAPUNOV_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        LYAPUNOV_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_definitions(lyapunov_test_support PRIVATE LYAPUNOV_SKIP_STATUS=${skip_status})
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_compile_definitions(lyapunov_test_support PRIVATE LYAPUNOV_SANITIZED)
endif()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# lyapunov_test_suite(<name>) makes the program test-<name> of the calling folder's files.
function(lyapunov_test_suite name)
  add_executable(test-${name})
  lyapunov_sources(test-${name} ${CMAKE_CURRENT_SOURCE_DIR})
  # Test code spends its time in the engine, and optimising Catch2's macros takes longer than running them.
  target_compile_options(test-${name} PRIVATE -O0)
  target_link_libraries(test-${name} PRIVATE lyapunov_test_support)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  catch_discover_tests(test-${name} TEST_PREFIX "${name}: " PROPERTIES LABELS ${name} TIMEOUT 600
                       SKIP_RETURN_CODE ${skip_status})
endfunction()
target_compile_options(lyapunov_test_support PRIVATE -O0)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
