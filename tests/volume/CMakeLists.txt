lyapunov_test_suite(volume)
add_dependencies(test-volume lyapunov)
