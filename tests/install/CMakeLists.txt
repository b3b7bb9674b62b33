lyapunov_test_suite(install)
target_compile_definitions(
  test-install PRIVATE LYAPUNOV_CMAKE="${CMAKE_COMMAND}" LYAPUNOV_GENERATOR="${CMAKE_GENERATOR}"
                       LYAPUNOV_COMPILER="${CMAKE_CXX_COMPILER}" LYAPUNOV_HAS_LIBRARY=$<TARGET_EXISTS:lyapunov-library>)
add_dependencies(test-install lyapunov-manual)
if(TARGET lyapunov-library)
  add_dependencies(test-install lyapunov-library)
endif()
