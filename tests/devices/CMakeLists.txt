lyapunov_test_suite(devices)
add_dependencies(test-devices lyapunov)
