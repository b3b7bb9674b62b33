lyapunov_test_suite(install)
target_compile_definitions(test-install PRIVATE LYAPUNOV_CMAKE="${CMAKE_COMMAND}")
add_dependencies(test-install lyapunov-manual)
