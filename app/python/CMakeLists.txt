if(NOT TARGET lyapunov-library)
  return()
endif()
find_path(LYAPUNOV_PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(LYAPUNOV_PYBIND11_INCLUDE_DIR)
  # The system's own comes before any on the path, since the system's NumPy is for it.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
  find_package(Python 3.11 QUIET GLOBAL COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python_FOUND)
  if(LYAPUNOV_PYTHON_REQUIRED)
    message(FATAL_ERROR "The Python module needs pybind11 and Python's headers: install pybind11-dev and python3-dev")
  endif()
  message(STATUS "Leaving out the Python module: install pybind11-dev and python3-dev")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/lyapunov)
Python_add_library(lyapunov_core MODULE WITH_SOABI)
lyapunov_sources(lyapunov_core ${CMAKE_CURRENT_SOURCE_DIR})
lyapunov_for_shared_library(lyapunov_core)
target_include_directories(lyapunov_core PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(lyapunov_core SYSTEM PRIVATE ${LYAPUNOV_PYBIND11_INCLUDE_DIR})
target_link_libraries(lyapunov_core PRIVATE lyapunov-library Threads::Threads)
# pybind11 takes far longer to optimise than to run.
target_compile_options(lyapunov_core PRIVATE -O1)
set_target_properties(lyapunov_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS lyapunov/*.py lyapunov/*.pyi lyapunov/py.typed)
add_custom_command(
  OUTPUT ${package}/_calls.pyi
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package}
  COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stub.py ${package}
  DEPENDS ${sources} write_stub.py lyapunov_core lyapunov-library
  COMMENT "Gathering the Python package"
  VERBATIM)
add_custom_target(lyapunov-python ALL DEPENDS ${package}/_calls.pyi)
set_target_properties(lyapunov-python PROPERTIES PYTHON_MINOR ${Python_VERSION_MINOR})
