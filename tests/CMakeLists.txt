find_package(Catch2 REQUIRED)
include(Catch)

set(skip_status 77)
add_library(lyapunov_test_support STATIC)
set(system posix)
set(left_out ONLY_ON_WINDOWS)
if(WIN32)
  set(system windows)
  set(left_out NOT_ON_WINDOWS)
endif()
lyapunov_sources(lyapunov_test_support support support/${system})
target_link_libraries(lyapunov_test_support PUBLIC lyapunov_backends Catch2::Catch2)
target_compile_definitions(lyapunov_test_support PUBLIC LYAPUNOV_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        LYAPUNOV_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_definitions(lyapunov_test_support PRIVATE LYAPUNOV_SKIP_STATUS=${skip_status}
                                                         LYAPUNOV_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_compile_definitions(lyapunov_test_support PRIVATE LYAPUNOV_SANITIZED)
endif()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(heavy_headers.cmake)

# lyapunov_test_suite(<name> [NOT_ON_WINDOWS <file>...] [ONLY_ON_WINDOWS <file>...]) makes the program test-<name> of the
# calling folder's files. Windows also goes without the tests that are tagged [linux], which need Linux's shell,
# tools or file systems.
function(lyapunov_test_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "NOT_ON_WINDOWS;ONLY_ON_WINDOWS")
  add_executable(test-${name})
  lyapunov_sources(test-${name} ${CMAKE_CURRENT_SOURCE_DIR})
  get_target_property(sources test-${name} SOURCES)
  foreach(file IN LISTS _${left_out})
    list(FILTER sources EXCLUDE REGEX "/${file}$")
  endforeach()
  set_property(TARGET test-${name} PROPERTY SOURCES ${sources})
  # Test code spends its time in the engine, and optimising Catch2's macros takes longer than running them.
  target_compile_options(test-${name} PRIVATE -O0)
  target_link_libraries(test-${name} PRIVATE lyapunov_test_support)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  lyapunov_share_headers(test-${name} ${sources})
  set(properties LABELS ${name} TIMEOUT 600 SKIP_RETURN_CODE ${skip_status})
  if(NOT WIN32)
    catch_discover_tests(test-${name} TEST_PREFIX "${name}: " PROPERTIES ${properties})
    return()
  endif()
  # A process is slow to start under Wine, so a suite is one test.
  add_test(NAME ${name} COMMAND test-${name} ~[linux])
  set_tests_properties(${name} PROPERTIES ${properties})
endfunction()
target_compile_options(lyapunov_test_support PRIVATE -O0)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32)
  # The rest are plain C++ that these use too, and would take CI minutes more.
  set(LYAPUNOV_WINDOWS_SUITES "cli|explorer|formula|output|platform|stored|windows"
      CACHE STRING "A pattern for the folders of tests to build for Windows; .* is all")
  list(FILTER suites INCLUDE REGEX "/tests/(${LYAPUNOV_WINDOWS_SUITES})/CMakeLists.txt$")
  # These are about Linux's tools, limits and packages.
  list(FILTER suites EXCLUDE REGEX "/(baselines|hard_use|install|manual|mpi|python|sanitizers|vulkan)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
